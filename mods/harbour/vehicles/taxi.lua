return require("lib/fitted")("base:taxi")
