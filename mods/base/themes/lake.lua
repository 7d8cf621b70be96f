-- A course roped off on open water, which the map must lay under it.

local afloat = require("lib/scenery/afloat")
local plants = require("lib/scenery/plants")
local trackside = require("lib/scenery/trackside")

local jetties = { afloat.jetty(), afloat.jetty(), afloat.jetty() }
local rowers = { afloat.dinghy("red"), afloat.dinghy("yellow"), afloat.dinghy("white") }
local sailors =
  { afloat.dinghy("white", "red"), afloat.dinghy("blue", "white"), afloat.dinghy("wood", "yellow") }

return {
  ground = "sand",
  road = "sand",
  kerb = "sand",
  trap = "sand",
  painted = false,
  run_off = 2.5,
  corner_run_off = 7,

  barrier = {
    spacing = 1.6,
    models = { afloat.float("white", 0.6), afloat.float("white", 0.6), afloat.float("yellow", 0.9) },
  },
  corner_barrier = {
    spacing = 1.4,
    models = { afloat.float("orange", 1.1), afloat.float("white", 0.7) },
  },
  gantry = { spacing = 1, models = { trackside.gantry_span() }, post = trackside.gantry_post() },

  trackside = {
    {
      models = jetties,
      length = 11.5,
      width = 3.2,
      setback = 2,
      spacing = 12.2,
      from = -62,
      to = 40,
      where = "straights",
    },
    {
      models = jetties,
      length = 12,
      width = 3.2,
      setback = 2.5,
      spacing = 90,
      where = "corners",
      chance = 0.6,
    },
    { models = rowers, length = 5, width = 2, setback = 2.5, spacing = 19, chance = 0.35 },
  },

  scatter = {
    {
      models = { afloat.islet(8), afloat.islet(10), afloat.islet(11) },
      per_hectare = 26,
      cover = 0.5,
      radius = 4.5,
      setback = 7,
    },
    { models = sailors, per_hectare = 5, radius = 3, setback = 5 },
    {
      models = { afloat.reeds(), afloat.reeds() },
      per_hectare = 110,
      cover = 0.35,
      radius = 1.2,
      setback = 3,
    },
    { models = { afloat.lilies(), afloat.lilies() }, per_hectare = 40, cover = 0.5, radius = 1.6 },
    { models = { plants.stones(1.5) }, per_hectare = 5, radius = 1.4, setback = 4 },
  },
}
