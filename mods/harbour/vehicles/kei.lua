return require("lib/fitted")("base:kei")
