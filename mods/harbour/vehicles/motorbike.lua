return require("lib/fitted")("base:motorbike", {})
