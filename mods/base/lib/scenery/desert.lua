-- What stands beside a road in dry country. Each lies along x, with the road toward -y.

local people = require("lib/scenery/people")

---@class base.Desert
local desert = {}

local STRATA = { "#b0583c", "#c87848", "#9a4a38", "#d8955c" }

---@param height number
---@return table[]
function desert.cactus(height)
  local shapes =
    { { shape = "cylinder", length = 0.55, height = height, bevel = 0.18, color = "leaf" } }
  for side = -1, 1, 2 do
    local z = height * (0.3 + 0.25 * math.random())
    table.insert(
      shapes,
      { x = 0.45 * side, z = z, length = 0.8, width = 0.36, height = 0.36, color = "leaf" }
    )
    table.insert(shapes, {
      shape = "cylinder",
      x = 0.8 * side,
      z = z,
      length = 0.4,
      height = 0.35 * height,
      bevel = 0.14,
      color = "leaf",
    })
  end
  return shapes
end

---Beds of rock, each a little smaller than the one below.
---@param size number across
---@param beds integer
---@return table[]
function desert.butte(size, beds)
  local shapes, z = {}, 0
  for bed = 1, beds do
    local length, height = size * (1.08 - 0.08 * bed), 0.6 + 0.7 * math.random()
    shapes[bed] = {
      x = 0.06 * size * (math.random() - 0.5),
      z = z,
      length = length,
      width = 0.8 * length,
      height = height,
      bevel = 0.25,
      taper = { front = 0.2, back = 0.2, side = 0.2 },
      heading_deg = 40 * math.random(),
      color = STRATA[bed % #STRATA + 1],
    }
    z = z + height
  end
  return shapes
end

---Two metres of post and rail.
---@return table[]
function desert.fence()
  return {
    { length = 0.24, height = 1.05, color = "wood" },
    { z = 0.32, length = 2.1, width = 0.14, height = 0.16, color = "#c8a070" },
    { z = 0.72, length = 2.1, width = 0.14, height = 0.16, color = "#c8a070" },
  }
end

---@return table[]
function desert.bale()
  return {
    {
      length = 1.2,
      width = 0.75,
      height = 0.7,
      bevel = 0.08,
      heading_deg = 12 * math.random() - 6,
      color = "#e0c060",
    },
    { length = 0.08, width = 0.8, height = 0.73, color = "wood" },
  }
end

---A pickup with people watching from its bed.
---@param color string
---@return table[]
function desert.pickup(color)
  local shapes = {
    { z = 0.35, length = 4.8, width = 1.9, height = 0.65, bevel = 0.1, color = color },
    {
      x = 0.6,
      z = 1,
      length = 1.7,
      width = 1.7,
      height = 0.55,
      taper = { front = 0.4, side = 0.1 },
      color = "glass",
    },
    { x = 0.42, z = 1.55, length = 1.35, width = 1.55, height = 0.08, color = color },
    { x = -1.35, z = 1, length = 1.9, width = 1.6, height = 0.02, color = "dark" },
  }
  for _, x in ipairs({ -1.5, 1.5 }) do
    table.insert(shapes, {
      shape = "cylinder",
      x = x,
      z = -0.6,
      length = 0.8,
      height = 2,
      roll_deg = 90,
      color = "dark",
    })
  end
  people.add(shapes, -0.9, 0, 1)
  people.add(shapes, -1.8, 0.2, 1)
  return shapes
end

---@return table[]
function desert.wind_pump()
  local shapes = {
    {
      length = 1.3,
      height = 5.5,
      taper = { front = 0.55, back = 0.55, side = 0.55 },
      color = "wood",
    },
    { shape = "cylinder", x = 2.1, length = 2.2, height = 0.8, color = "grey" },
    { shape = "cylinder", x = 2.1, z = 0.8, length = 1.9, height = 0.02, color = "teal" },
  }
  for blade = 0, 11 do
    table.insert(shapes, {
      y = -0.3,
      z = 5.4,
      length = 3,
      width = 0.08,
      height = 0.3,
      pitch_deg = 15 * blade,
      color = "white",
      frame = blade % 3 + 1,
    })
  end
  return shapes
end

return desert
