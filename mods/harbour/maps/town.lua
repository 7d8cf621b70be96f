local builder = require("lib/town/builder")
local quarters = require("lib/town/quarters")
local waterfront = require("lib/town/waterfront")

local town = builder.new()
quarters.build(town)
waterfront.build(town)

local map = town.map
map.name, map.description = "Harbour town", "A small port, with a park, a pier and a lighthouse."
map.ground, map.grid = "base:grass", { { x = 20, y = -2.4 } }
return map
