-- What lies on a lake beside a course. Each lies along x, with the course toward -y.

local people = require("lib/scenery/people")
local plants = require("lib/scenery/plants")

---@class base.Afloat
local afloat = {}

---A float on the rope that bounds the course.
---@param color string
---@param size number
---@return table[]
function afloat.float(color, size)
  return {
    { shape = "ball", z = -0.3 * size, length = size, color = color },
    { length = 1.7, width = 0.08, height = 0.08, color = "sand" },
  }
end

---Twelve metres of planks on piles, with spectators.
---@return table[]
function afloat.jetty()
  local shapes = {}
  for plank = 0, 19 do
    local color = plank % 3 == 0 and "wood" or "#b88c5c"
    table.insert(
      shapes,
      { x = 0.6 * plank - 5.7, z = 0.4, length = 0.56, width = 3, height = 0.14, color = color }
    )
  end
  for x = -5.6, 5.7, 2.8 do
    table.insert(shapes, {
      shape = "cylinder",
      x = x,
      y = 1.5,
      length = 0.3,
      height = 0.95,
      color = "wood",
      mirror = true,
    })
  end
  for _ = 1, 9 do
    people.add(shapes, 11 * math.random() - 5.5, 2 * math.random() - 1.1, 0.54)
  end
  return shapes
end

---@param color string
---@param sail? string
---@return table[]
function afloat.dinghy(color, sail)
  local shapes = {
    { shape = "cylinder", x = 0.3, length = 4.6, width = 1.8, height = 0.55, color = color },
    { x = -0.9, length = 2.2, width = 1.7, height = 0.55, color = color },
    { x = -0.2, z = 0.55, length = 3, width = 1.2, height = 0.03, color = "#b88c5c" },
  }
  people.add(shapes, -1.3, 0, 0.5, { seated = true })
  if sail then
    table.insert(shapes, { x = 1, length = 0.12, height = 5.6, color = "wood" })
    table.insert(shapes, {
      x = -0.4,
      z = 1.5,
      length = 2.7,
      width = 0.1,
      height = 4,
      taper = { back = 2.5 },
      color = sail,
    })
  else
    people.add(shapes, 0.5, 0, 0.5, { seated = true })
  end
  return shapes
end

---@param size number across
---@return table[]
function afloat.islet(size)
  local shapes = plants.tree(0.26 * size, math.random() < 0.5 and "leaf" or "lime")
  for _ = 1, 3 do
    local x, y = 0.3 * size * (math.random() - 0.5), 0.3 * size * (math.random() - 0.5)
    table.insert(
      shapes,
      { shape = "cylinder", x = x, y = y, length = 0.8 * size, height = 0.15, color = "sand" }
    )
    table.insert(shapes, {
      shape = "cylinder",
      x = x,
      y = y,
      length = 0.64 * size,
      height = 0.35,
      taper = { side = 0.3 },
      color = "grass",
    })
  end
  return shapes
end

---@return table[]
function afloat.reeds()
  local shapes = {}
  for _ = 1, 14 do
    local x, y, height =
      2.4 * math.random() - 1.2, 1.8 * math.random() - 0.9, 0.9 + 0.8 * math.random()
    table.insert(shapes, { x = x, y = y, length = 0.1, height = height, color = "lime" })
    table.insert(shapes, { x = x, y = y, z = height, length = 0.14, height = 0.28, color = "wood" })
  end
  return shapes
end

---@return table[]
function afloat.lilies()
  local shapes = {}
  for i = 1, 7 do
    local x, y = 3 * math.random() - 1.5, 3 * math.random() - 1.5
    table.insert(shapes, {
      shape = "cylinder",
      x = x,
      y = y,
      length = 0.6 + 0.4 * math.random(),
      height = 0.03,
      color = "leaf",
    })
    if i % 3 == 0 then
      table.insert(shapes, { shape = "ball", x = x, y = y, length = 0.28, color = "pink" })
    end
  end
  return shapes
end

return afloat
