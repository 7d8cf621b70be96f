-- Pieces that body styles are made of. Most styles are drawn in a unit cube and then fitted: x from
-- -0.5 at the tail to 0.5, y from -0.5 to 0.5, z from the ground to 1.

local kit = {}

---@alias camber.Style fun(spec: table): table[]

---A box between two places along the vehicle and two heights.
---@param back number
---@param front number
---@param bottom number
---@param top number
---@param width number
---@param more? table
---@return table
function kit.slab(back, front, bottom, top, width, more)
  local shape = more or {}
  shape.x, shape.length = (back + front) / 2, front - back
  shape.z, shape.height, shape.width = bottom, top - bottom, width
  return shape
end

---@param y number
---@param color? string
---@param finish? string
---@return table
function kit.pair(y, color, finish) return { y = y, mirror = true, color = color, finish = finish } end

---A bar between two points, each `{ x, y, z }`. Being turned, it can be scaled but not fitted.
---@param from number[]
---@param to number[]
---@param width number
---@param more? table with `height` if it is not square
---@return table
function kit.rod(from, to, width, more)
  local shape = more or {}
  local dx, dy, dz = to[1] - from[1], to[2] - from[2], to[3] - from[3]
  local run = math.sqrt(dx * dx + dy * dy)
  shape.length, shape.width, shape.height =
    math.sqrt(run * run + dz * dz), width, shape.height or width
  shape.x, shape.y = (from[1] + to[1]) / 2, (from[2] + to[2]) / 2
  shape.z = (from[3] + to[3] - shape.height) / 2
  shape.heading_deg, shape.pitch_deg = math.deg(math.atan(dy, dx)), math.deg(math.atan(dz, run))
  return shape
end

---Stretches shapes in place, and moves them along.
---@param shapes table[]
---@param length number
---@param width number
---@param height number
---@param middle number
---@return table[] shapes
function kit.stretch(shapes, length, width, height, middle)
  for _, shape in ipairs(shapes) do
    local taper = shape.taper or {}
    shape.x, shape.length = middle + shape.x * length, shape.length * length
    shape.y, shape.width = (shape.y or 0) * width, shape.width * width
    shape.z, shape.height = shape.z * height, shape.height * height
    shape.bevel = (shape.bevel or 0) * width
    shape.steer_x = shape.steer_x and middle + shape.steer_x * length
    shape.taper = {
      front = (taper.front or 0) * length,
      back = (taper.back or 0) * length,
      side = (taper.side or 0) * width,
    }
  end
  return shapes
end

---From the unit cube to the vehicle's size.
---@param spec table
---@param shapes table[]
---@return table[]
function kit.fit(spec, shapes)
  return kit.stretch(shapes, spec.length, spec.width, spec.height, spec.body_x)
end

return kit
