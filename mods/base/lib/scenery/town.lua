-- What stands along a street. Each lies along x, with the road toward -y.

---@class base.Town
local town = {}

local STOREY, BAY = 2.7, 2 -- metres
local WINDOW_LIGHTS = { "#fbd87a", "#fbe6a8", "#f8b868", "#b8e0f4" }
local IRON = "#3a3c52"

---@param x number
---@param y number
---@param z number
---@param facing_x boolean
---@return table
local function window(x, y, z, facing_x)
  local lit = math.random() < 0.55
  return {
    x = x,
    y = y,
    z = z,
    length = facing_x and 0.12 or 1.1,
    width = facing_x and 1.1 or 0.12,
    height = 1.3,
    color = lit and WINDOW_LIGHTS[math.random(#WINDOW_LIGHTS)] or "#2c4468",
    finish = lit and "lamp" or "matt",
  }
end

---With windows all round, and clutter on a flat roof.
---@param length number
---@param width number
---@param storeys integer
---@param color string
---@return table[]
function town.block(length, width, storeys, color)
  local top = storeys * STOREY + 0.4
  local shapes = {
    { length = length, width = width, height = top, color = color },
    { z = top, length = length - 0.6, width = width - 0.6, height = 0.05, color = "#6a6a7c" },
    {
      y = width / 2 - 0.1,
      z = top,
      length = length + 0.2,
      width = 0.4,
      height = 0.35,
      color = color,
      mirror = true,
    },
  }
  for _, side in ipairs({ -1, 1 }) do
    table.insert(shapes, {
      x = side * (length / 2 - 0.1),
      z = top,
      length = 0.4,
      width = width,
      height = 0.35,
      color = color,
    })
    table.insert(shapes, {
      x = side * length * (0.1 + 0.2 * math.random()),
      y = width * (math.random() - 0.5) / 2,
      z = top,
      length = 1.5 + side / 2,
      width = 1.1,
      height = 0.8,
      bevel = 0.08,
      color = side > 0 and "concrete" or "grey",
    })
    for storey = 0, storeys - 1 do
      local z = storey * STOREY + 1
      for x = BAY - length / 2, length / 2 - BAY + 0.01, BAY do
        table.insert(shapes, window(x, side * width / 2, z, false))
      end
      for y = BAY - width / 2, width / 2 - BAY + 0.01, BAY do
        table.insert(shapes, window(side * length / 2, y, z, true))
      end
    end
  end
  return shapes
end

---Ten metres by eight, with a bright front and a sign on the roof that spills its colour on the pavement.
---@param storeys integer
---@param color string
---@param neon string
---@return table[]
function town.shop(storeys, color, neon)
  local shapes, top = town.block(10, 8, storeys, color), storeys * STOREY + 0.75
  table.insert(shapes, {
    y = -4.05,
    z = 0.4,
    length = 7.6,
    width = 0.2,
    height = 1.9,
    color = "#fbe6a8",
    finish = "lamp",
  })
  table.insert(
    shapes,
    { y = -4.4, z = 2.3, length = 8.4, width = 0.9, height = 0.16, color = neon }
  )
  table.insert(
    shapes,
    { y = -3.2, z = top, length = 6.4, width = 0.2, height = 1.5, color = "dark" }
  )
  for letter = -2, 2 do
    local height = 0.7 + 0.35 * math.random(0, 1)
    table.insert(shapes, {
      x = 1.15 * letter,
      y = -3.2,
      z = top + 0.25,
      length = 0.75,
      width = 0.36,
      height = height,
      color = neon,
      finish = "lamp",
    })
  end
  table.insert(shapes, {
    shape = "light",
    y = -4.3,
    z = 2,
    heading_deg = -90,
    spread_deg = 90,
    width = 7,
    length = 8,
    color = neon,
    brightness = 1.2,
  })
  return shapes
end

---Its arm reaches out over the barrier.
---@return table[]
function town.street_lamp()
  return {
    { shape = "cylinder", length = 0.34, height = 0.9, color = IRON },
    { length = 0.16, height = 5.8, color = IRON },
    { y = -1.5, z = 5.7, length = 0.14, width = 3.1, height = 0.14, color = IRON },
    {
      y = -3.1,
      z = 5.55,
      length = 0.5,
      width = 0.9,
      height = 0.3,
      bevel = 0.08,
      color = "#ffe2a0",
      finish = "lamp",
    },
    { shape = "light", y = -3.4, z = 5.4, length = 14, color = "#ffc878", brightness = 1.15 },
  }
end

---Two metres of concrete.
---@param color string
---@return table[]
function town.barrier(color)
  return { { length = 2.05, width = 0.6, height = 0.85, taper = { side = 0.15 }, color = color } }
end

---Water-filled, with a lamp that blinks.
---@return table[]
function town.warning_barrier()
  local shapes = town.barrier("orange")
  for frame = 1, 4 do
    table.insert(shapes, {
      shape = "ball",
      z = 0.85,
      length = 0.32,
      color = frame <= 2 and "#ffd040" or "#70432a",
      finish = frame <= 2 and "glow" or "matt",
      frame = frame,
    })
  end
  return shapes
end

---@param color string
---@return table[]
function town.kiosk(color)
  return {
    { length = 2.6, width = 1.6, height = 1, color = "wood" },
    { z = 1, length = 2.3, width = 1.3, height = 1, color = "#fbe6a8", finish = "lamp" },
    {
      z = 2,
      length = 3.1,
      width = 2.2,
      height = 0.5,
      taper = { front = 0.6, back = 0.6, side = 0.6 },
      color = color,
    },
    { shape = "light", y = -1.3, z = 1.9, length = 4.5, color = "#ffe0a0" },
  }
end

return town
