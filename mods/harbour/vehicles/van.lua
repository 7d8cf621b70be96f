return require("lib/fitted")("base:van")
