-- A dirt road between red rocks and cactus.

local desert = require("lib/scenery/desert")
local people = require("lib/scenery/people")
local plants = require("lib/scenery/plants")
local trackside = require("lib/scenery/trackside")

local crowds = { people.crowd(3), people.crowd(5), people.crowd(6) }
local pickups =
  { desert.pickup("teal"), desert.pickup("white"), desert.pickup("red"), desert.pickup("blue") }
local gazebos = { trackside.gazebo("orange"), trackside.gazebo("teal") }

return {
  ground = "scrub",
  road = "dirt",
  kerb = "gravel",
  trap = "sand",
  painted = false,
  run_off = 4,
  corner_run_off = 9,

  barrier = { spacing = 2, models = { desert.fence() } },
  corner_barrier = { spacing = 1.25, models = { desert.bale(), desert.bale(), desert.bale() } },
  gantry = { spacing = 1, models = { trackside.gantry_span() }, post = trackside.gantry_post() },

  trackside = {
    {
      models = { trackside.grandstand("orange") },
      length = 11.5,
      width = 6,
      setback = 2.6,
      spacing = 14,
      from = -45,
      to = 10,
      side = "left",
      where = "straights",
    },
    {
      models = gazebos,
      length = 4,
      width = 5,
      setback = 3,
      spacing = 9,
      from = -60,
      to = 40,
      chance = 0.6,
    },
    {
      models = pickups,
      length = 5.2,
      width = 2.2,
      setback = 2,
      spacing = 9,
      from = -60,
      to = 130,
      chance = 0.5,
    },
    {
      models = pickups,
      length = 5.2,
      width = 2.2,
      setback = 2,
      spacing = 17,
      where = "corners",
      chance = 0.5,
    },
    { models = crowds, length = 4, width = 1.6, spacing = 13, chance = 0.3 },
    {
      models = { desert.wind_pump() },
      length = 6.5,
      width = 3,
      setback = 5,
      spacing = 90,
      chance = 0.4,
    },
    {
      models = { trackside.camp("yellow", "teal") },
      length = 8,
      width = 5,
      setback = 7,
      spacing = 67,
      chance = 0.3,
    },
  },

  scatter = {
    {
      models = { desert.butte(9, 5), desert.butte(7, 6), desert.butte(10, 3) },
      per_hectare = 45,
      cover = 0.45,
      radius = 4.2,
      setback = 8,
    },
    {
      models = { desert.butte(2.6, 1), desert.butte(3.4, 2) },
      per_hectare = 16,
      radius = 1.8,
      setback = 3,
    },
    {
      models = { desert.cactus(2.6), desert.cactus(3.4), desert.cactus(4.2) },
      per_hectare = 45,
      radius = 1,
      setback = 2.5,
    },
    {
      models = { plants.bush(0.6, "#8c9a5c"), plants.bush(0.8, "#a0a060") },
      per_hectare = 70,
      cover = 0.7,
      radius = 0.6,
    },
  },
}
