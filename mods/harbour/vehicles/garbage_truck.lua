return require("lib/fitted")("base:garbage_truck")
