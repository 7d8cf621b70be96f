-- All the shapes that are drawn for a vehicle: its body, its extras and its wheels.

local check = require("schema/check")
local complete = require("schema/complete")
local model = require("schema/model")
local styles = require("models/styles")
local tables = require("tables")

---@param spec table
---@param axle table
---@return table[]
local function wheels(spec, axle)
  local size = 2 * axle.wheel_radius
  local tread = math.min(0.42 * size, spec.width / 4)
  -- Set just proud of the body whatever the track, or they would hardly show from above.
  local y = math.max(axle.track / 2, spec.width / 2 - 0.35 * tread)
  local shapes = {}
  for i, layer in ipairs({ { size, tread, "dark" }, { 0.5 * size, 1.08 * tread, "white" } }) do
    shapes[i] = {
      shape = "cylinder",
      x = axle.x,
      y = y,
      z = (size - layer[2]) / 2,
      length = layer[1],
      height = layer[2],
      color = layer[3],
      roll_deg = 90,
      steer = axle.steer,
      unsprung = true,
      mirror = true,
    }
  end
  return shapes
end

---Styles are drawn in a cube one unit a side; this stretches one to the vehicle.
---@param spec table
---@return table[]
local function styled_body(spec)
  local front, rear = -math.huge, math.huge
  for _, axle in ipairs(spec.axles) do
    front, rear = math.max(front, axle.x), math.min(rear, axle.x)
  end
  local shapes = styles[spec.style]()
  for _, shape in ipairs(shapes) do
    local taper = shape.taper or {}
    shape.x, shape.length = (front + rear) / 2 + shape.x * spec.length, shape.length * spec.length
    shape.y, shape.width = (shape.y or 0) * spec.width, shape.width * spec.width
    shape.z, shape.height = shape.z * spec.height, shape.height * spec.height
    shape.bevel = (shape.bevel or 0) * spec.width
    shape.taper = {
      front = (taper.front or 0) * spec.length,
      back = (taper.back or 0) * spec.length,
      side = (taper.side or 0) * spec.width,
    }
  end
  return shapes
end

---@param spec table
---@return table[]
return function(spec)
  local made = spec.model and {} or styled_body(spec)
  for _, axle in ipairs(spec.wheels and spec.axles or {}) do
    tables.append(made, wheels(spec, axle))
  end
  complete(model(), made, check.checker())
  return tables.append(tables.append(made, spec.model or {}), spec.extras or {})
end
