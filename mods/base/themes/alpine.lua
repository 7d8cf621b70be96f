-- A ploughed road through snowy woods.

local people = require("lib/scenery/people")
local plants = require("lib/scenery/plants")
local trackside = require("lib/scenery/trackside")
local winter = require("lib/scenery/winter")

local crowds = { people.crowd(3), people.crowd(5), people.crowd(6) }
local cabins = { winter.cabin("red"), winter.cabin("teal"), winter.cabin("yellow") }

return {
  ground = "snow",
  road = "packed_snow",
  kerb = "snow",
  trap = "snow",
  painted = false,
  run_off = 3.5,
  corner_run_off = 7,

  barrier = {
    spacing = 1.5,
    models = { winter.bank("blue"), winter.bank(), winter.bank(), winter.bank(), winter.bank() },
  },
  corner_barrier = { spacing = 1.3, models = { winter.bank("red"), winter.bank(), winter.bank() } },
  gantry = { spacing = 1, models = { trackside.gantry_span() }, post = trackside.gantry_post() },

  trackside = {
    {
      models = cabins,
      length = 7,
      width = 6,
      setback = 4,
      spacing = 13,
      from = -60,
      to = 90,
      chance = 0.7,
    },
    {
      models = { trackside.flag("red"), trackside.flag("blue") },
      length = 0.4,
      width = 0.4,
      spacing = 12,
      from = -60,
      to = 90,
    },
    { models = crowds, length = 4, width = 1.6, spacing = 6, from = -50, to = 90, chance = 0.6 },
    {
      models = { winter.brazier(), winter.brazier() },
      length = 4,
      width = 3,
      setback = 2.5,
      spacing = 24,
      where = "corners",
      chance = 0.6,
    },
    { models = crowds, length = 4, width = 1.6, spacing = 9, where = "corners", chance = 0.4 },
    { models = cabins, length = 7, width = 6, setback = 6, spacing = 70, chance = 0.4 },
    {
      models = { winter.snowman() },
      length = 1.4,
      width = 1.4,
      setback = 2.5,
      spacing = 41,
      chance = 0.4,
    },
  },

  scatter = {
    {
      models = { winter.pine(6), winter.pine(7.4), winter.pine(9) },
      per_hectare = 320,
      cover = 0.6,
      radius = 1.4,
      setback = 3.5,
    },
    { models = { winter.pine(3), winter.pine(4) }, per_hectare = 40, radius = 0.9 },
    { models = { plants.stones(1), plants.stones(1.7) }, per_hectare = 14, radius = 1 },
  },
}
