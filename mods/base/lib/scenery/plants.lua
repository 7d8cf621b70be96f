-- Trees, bushes and stones. Each call makes a different one, the same in every run.

---@class base.Plants
local plants = {}

---@param low number
---@param high number
---@return number
local function between(low, high) return low + (high - low) * math.random() end

---Balls of leaves heaped round a middle.
---@param shapes table[]
---@param radius number
---@param z number of the middle
---@param color string
---@return table[]
local function add_crown(shapes, radius, z, color)
  ---@param reach number
  ---@param angle number
  ---@param rise number
  ---@param size number
  local function add(reach, angle, rise, size)
    local x, y = reach * radius * math.cos(angle), reach * radius * math.sin(angle)
    local length = size * radius
    local bottom = z + rise * radius - 0.45 * length
    shapes[#shapes + 1] = {
      shape = "ball",
      x = x,
      y = y,
      z = bottom,
      length = length,
      height = 0.9 * length,
      color = color,
      finish = "foliage",
    }
  end
  add(0, 0, 0, 1.55)
  for i = 1, 8 do
    add(
      between(0.58, 0.72),
      i * math.pi / 4 + between(-0.25, 0.25),
      between(-0.25, 0.05),
      between(0.65, 0.9)
    )
  end
  for i = 1, 5 do
    add(
      between(0.32, 0.46),
      i * math.pi / 2.5 + between(-0.3, 0.3),
      between(0.3, 0.5),
      between(0.6, 0.8)
    )
  end
  add(0.08, between(0, 6), 0.62, 0.65)
  return shapes
end

---@param radius number of its crown
---@param color string
---@return table[]
function plants.tree(radius, color)
  local z = 1.5 + 1.25 * radius
  local trunk = {
    shape = "cylinder",
    length = 0.3 * radius,
    height = z,
    taper = { side = 0.06 * radius },
    color = "wood",
  }
  return add_crown({ trunk }, radius, z, color)
end

---@param height number
---@return table[]
function plants.pine(height)
  local shapes = { { shape = "cylinder", length = 0.45, height = 0.4 * height, color = "wood" } }
  for tier = 0, 3 do
    local width = height * (0.52 - 0.11 * tier)
    shapes[#shapes + 1] = {
      shape = "cylinder",
      z = height * (0.22 + 0.17 * tier),
      length = width,
      height = 0.28 * height,
      taper = { side = width * (tier == 3 and 0.5 or 0.4) },
      heading_deg = between(0, 30),
      color = "pine",
      finish = "foliage",
    }
  end
  return shapes
end

---@param radius number
---@param color string
---@param blossom? string
---@return table[]
function plants.bush(radius, color, blossom)
  local shapes = add_crown({}, radius, 0.35 * radius, color)
  for _ = 1, blossom and 9 or 0 do
    local angle, reach = between(0, 2 * math.pi), between(0.1, 0.85)
    local x, y = reach * radius * math.cos(angle), reach * radius * math.sin(angle)
    shapes[#shapes + 1] = {
      shape = "ball",
      x = x,
      y = y,
      z = radius * (1.3 - 0.7 * reach ^ 2),
      length = 0.2,
      color = blossom,
      finish = "glow",
    }
  end
  return shapes
end

---@param size number
---@return table[]
function plants.stones(size)
  local shapes = {}
  for i = 1, 3 do
    local length = size / i ^ 0.8
    shapes[i] = {
      x = between(-0.6, 0.6) * size,
      y = between(-0.6, 0.6) * size,
      length = length,
      width = 0.8 * length,
      height = 0.55 * length,
      bevel = 0.2 * length,
      taper = { front = 0.12 * length, back = 0.08 * length, side = 0.1 * length },
      heading_deg = between(0, 180),
      color = "grey",
    }
  end
  return shapes
end

return plants
