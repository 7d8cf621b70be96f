return require("lib/fitted")("base:skiff", {})
