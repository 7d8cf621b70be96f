return require("lib/fitted")("base:flatbed")
