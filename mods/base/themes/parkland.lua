-- Grass, sand traps and mixed woods. Circuits are dressed in this unless they name another theme.

local people = require("lib/scenery/people")
local plants = require("lib/scenery/plants")
local trackside = require("lib/scenery/trackside")

local CHALK = "#f6f4ea"

---@param make fun(color: string): table[]
---@param ... string
---@return table[][]
local function in_colors(make, ...)
  local models = {}
  for i, color in ipairs({ ... }) do
    models[i] = make(color)
  end
  return models
end

local crowds =
  { people.crowd(3), people.crowd(5), people.crowd(6), people.crowd(7), people.crowd(7) }

return {
  ground = "grass",
  road = "asphalt",
  kerb = "kerb",
  trap = "sand",
  run_off = 4.5,
  corner_run_off = 11,

  barrier = { spacing = 2, models = { trackside.rail() } },
  corner_barrier = {
    spacing = 0.9,
    models = in_colors(trackside.tyres, "red", "red", "white", "white"),
  },
  gantry = { spacing = 1, models = { trackside.gantry_span() }, post = trackside.gantry_post() },

  trackside = {
    -- Round the start.
    {
      models = in_colors(trackside.grandstand, "red", "blue", "yellow"),
      length = 11.5,
      width = 6,
      setback = 2.6,
      spacing = 14,
      from = -63,
      to = 290,
      side = "left",
      where = "straights",
    },
    {
      models = in_colors(trackside.garage, "red", "blue", "yellow", "teal", "purple"),
      length = 6.6,
      width = 9,
      setback = 2,
      spacing = 8,
      from = -68,
      to = -4,
      side = "right",
      where = "straights",
    },
    {
      models = in_colors(trackside.flag, "red", "blue", "yellow", CHALK),
      length = 0.4,
      width = 0.4,
      setback = 1.8,
      spacing = 14,
      from = -70,
      to = 300,
      side = "left",
    },
    { models = crowds, length = 4, width = 1.6, spacing = 5.5, from = 4, to = 320, chance = 0.6 },
    {
      models = in_colors(trackside.gazebo, "red", "blue", "orange", "teal"),
      length = 4,
      width = 5,
      setback = 5.5,
      spacing = 12,
      from = 8,
      to = 320,
      chance = 0.4,
    },

    -- Round the lap.
    {
      models = { trackside.marshal_post() },
      length = 4,
      width = 2.6,
      spacing = 70,
      where = "corners",
    },
    {
      models = in_colors(trackside.grandstand, "green", "orange"),
      length = 12,
      width = 6,
      setback = 2.5,
      spacing = 110,
      from = 30,
      where = "corners",
      chance = 0.5,
    },
    { models = crowds, length = 4, width = 1.6, spacing = 7, where = "corners", chance = 0.5 },
    {
      models = {
        trackside.hoarding("red", CHALK),
        trackside.hoarding("blue", "yellow"),
        trackside.hoarding("yellow", "dark"),
        trackside.hoarding(CHALK, "teal"),
      },
      length = 7,
      width = 1.4,
      spacing = 23,
      where = "straights",
      chance = 0.4,
    },
    { models = crowds, length = 4, width = 1.6, spacing = 31, chance = 0.25 },
    {
      models = {
        trackside.camp("teal", "orange"),
        trackside.camp("orange", "blue"),
        trackside.camp("red", "yellow"),
      },
      length = 8,
      width = 5,
      setback = 7,
      spacing = 53,
      chance = 0.25,
    },
  },

  scatter = {
    {
      models = { plants.pine(6), plants.pine(7), plants.pine(8.2) },
      per_hectare = 300,
      cover = 0.3,
      radius = 1.2,
      setback = 4,
    },
    {
      models = {
        plants.tree(2, "leaf"),
        plants.tree(2.3, "leaf"),
        plants.tree(2.7, "leaf"),
        plants.tree(1.9, "lime"),
      },
      per_hectare = 190,
      cover = 0.42,
      radius = 1.5,
      setback = 4,
    },
    {
      models = {
        plants.tree(2.2, "leaf"),
        plants.tree(1.7, "lime"),
        plants.tree(2.1, "lime"),
        plants.tree(2, "autumn"),
      },
      per_hectare = 22,
      radius = 1.6,
      setback = 4,
    },
    {
      models = {
        plants.bush(0.9, "leaf"),
        plants.bush(1.1, "lime"),
        plants.bush(0.8, "leaf", "#fcb8d0"),
        plants.bush(1, "leaf", CHALK),
      },
      per_hectare = 60,
      cover = 0.65,
      radius = 0.7,
    },
    { models = { plants.stones(0.8), plants.stones(1.2) }, per_hectare = 9, radius = 0.8 },
  },
}
