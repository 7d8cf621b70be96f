-- Closed streets between concrete walls, under lamps and shop signs.

local people = require("lib/scenery/people")
local plants = require("lib/scenery/plants")
local town = require("lib/scenery/town")
local trackside = require("lib/scenery/trackside")

local BRICK, STONE, SLATE, PLASTER = "#a4564a", "#b8a890", "#6c7c9c", "#c8b8b4"

local crowds = { people.crowd(4), people.crowd(6), people.crowd(7) }

return {
  ground = "paving",
  road = "asphalt",
  kerb = "kerb",
  trap = "concrete",
  kerb_colors = { "yellow", "dark" },
  run_off = 2,
  corner_run_off = 5,

  barrier = { spacing = 2, models = { town.barrier("concrete"), town.barrier("white") } },
  corner_barrier = {
    spacing = 2,
    models = {
      town.barrier("white"),
      town.warning_barrier(),
      town.barrier("white"),
      town.barrier("red"),
    },
  },
  gantry = { spacing = 1, models = { trackside.gantry_span() }, post = trackside.gantry_post() },

  trackside = {
    {
      models = { town.street_lamp() },
      length = 0.4,
      width = 0.4,
      setback = 1.5,
      spacing = 38,
      side = "left",
    },
    {
      models = { town.street_lamp() },
      length = 0.4,
      width = 0.4,
      setback = 1.5,
      spacing = 38,
      from = 19,
      side = "right",
    },
    {
      models = {
        town.shop(1, PLASTER, "#ff5ca8"),
        town.shop(2, BRICK, "#50e8e0"),
        town.shop(1, SLATE, "#ffb030"),
        town.shop(2, STONE, "#a078ff"),
        town.block(10, 8, 2, BRICK),
        town.block(10, 8, 2, SLATE),
      },
      length = 10,
      width = 8,
      setback = 5.5,
      spacing = 12.5,
      where = "straights",
      chance = 0.9,
    },
    {
      models = { town.kiosk("red"), town.kiosk("teal") },
      length = 3,
      width = 2.2,
      setback = 4.5,
      spacing = 21,
      where = "corners",
      chance = 0.6,
    },
    { models = crowds, length = 4, width = 1.6, spacing = 6, where = "corners", chance = 0.7 },
    { models = crowds, length = 4, width = 1.6, spacing = 9, chance = 0.4 },
  },

  scatter = {
    {
      models = {
        town.block(12, 12, 3, BRICK),
        town.block(12, 10, 4, STONE),
        town.block(12, 12, 2, PLASTER),
        town.block(10, 12, 3, SLATE),
      },
      per_hectare = 260,
      radius = 6.2,
      setback = 17,
    },
    {
      models = { plants.tree(1.8, "leaf"), plants.tree(1.6, "lime") },
      per_hectare = 70,
      radius = 1.4,
      setback = 5,
    },
  },
}
