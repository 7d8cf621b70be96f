local bays = require("lib/bays")

local EDGE = { { -19, -8.7 }, { 19, -8.7 }, { 19, 10.2 }, { -19, 10.2 } }

local lines, trees = {}, {}
for x = -16.5, 16.5, 3 do
  table.insert(lines, { points = { { x, 4.3 }, { x, 9.7 } }, width = 0.12 })
end
for _, bay in ipairs(bays.list) do
  table.insert(lines, { points = bays.outline(bay), closed = true, width = 0.12 })
end
for x = -24, 24, 6 do
  table.insert(trees, { x = x + math.random(), y = 12 + math.random() })
  table.insert(trees, { x = x + math.random(), y = -14 - math.random() })
end

---@type camber.MapDef
return {
  name = "Car park",
  ground = "base:grass",
  areas = {
    {
      surface = "base:paving",
      points = { { -21, -10.5 }, { 21, -10.5 }, { 21, 11 }, { -21, 11 } },
    },
    { surface = "base:asphalt", points = EDGE },
  },
  walls = { { points = EDGE, closed = true, height = 0.5, thickness = 0.3, color = "concrete" } },
  lines = lines,
  props = {
    {
      model = {
        { shape = "cylinder", length = 0.4, height = 1.5, color = "wood" },
        { shape = "ball", z = 1.2, length = 3.2, height = 2.6, color = "leaf", finish = "foliage" },
      },
      at = trees,
    },
  },
}
