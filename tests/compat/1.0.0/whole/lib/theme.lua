local trackside = require("base:lib/scenery/trackside")

local post = { { length = 0.3, height = 2, color = "white" } }

return {
  ground = "base:grass",
  road = "base:asphalt",
  kerb = "base:kerb",
  trap = "base:gravel",
  kerb_colors = { "red", "white" },
  painted = true,
  run_off = 4,
  corner_run_off = 8,
  barrier = { models = { trackside.rail() }, spacing = 2 },
  corner_barrier = { models = { trackside.tyres("red") }, spacing = 1 },
  gantry = { models = { trackside.gantry_span() }, spacing = 1, post = trackside.gantry_post() },
  trackside = {
    {
      models = { post },
      length = 1,
      width = 1,
      setback = 2,
      spacing = 20,
      chance = 0.5,
      from = 0,
      to = 200,
      where = "straights",
      side = "left",
    },
  },
  scatter = { { models = { post }, per_hectare = 2, cover = 0.5, radius = 1, setback = 3 } },
}
