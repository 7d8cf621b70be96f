-- The challenges, in order, and how one is marked. A bay's heading is the way that the car must face.

local NORTH = math.pi / 2

local bays = {}

bays.list = {
  {
    name = "Drive in",
    x = -3,
    y = 7,
    heading = NORTH,
    length = 5.4,
    width = 3,
    par = 12,
    start = { x = -15, y = 0, heading = 0 },
  },
  {
    name = "Reverse in",
    x = 6,
    y = 7,
    heading = -NORTH,
    length = 5.4,
    width = 3,
    par = 20,
    start = { x = -3, y = 0, heading = 0 },
  },
  {
    name = "Parallel park",
    x = 0,
    y = -6.5,
    heading = 0,
    length = 7,
    width = 2.6,
    par = 25,
    start = { x = -9, y = -3, heading = 0 },
  },
  {
    name = "Back the trailer in",
    x = 15,
    y = 0,
    heading = math.pi,
    length = 5,
    width = 3,
    par = 30,
    start = { x = 0, y = -1.5, heading = math.pi },
    trailer = true,
  },
}

---The corners of a bay.
---@param bay table
---@return camber.Vec[]
function bays.outline(bay)
  local corners = {}
  for i, sign in ipairs({ { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }) do
    local corner = vec(sign[1] * bay.length, sign[2] * bay.width) / 2
    corners[i] = vec(bay.x, bay.y) + corner:rotate(bay.heading)
  end
  return corners
end

---From 1 for dead centre and square, down to 0. Nil unless it is all inside, facing the right way.
---@param bay table
---@param car camber.Car
---@return number?
function bays.neatness(bay, car)
  local spec, skew = car.spec, math.abs(math.wrap_angle(car.heading - bay.heading))
  local off = (vec(car:to_world(spec.body_x, 0)) - vec(bay.x, bay.y)):rotate(-bay.heading)
  local cos, sin = math.cos(skew), math.sin(skew)
  -- The share of its spare room that it has used, along the bay and across it.
  local along = (2 * math.abs(off.x) + spec.length * (cos - 1) + spec.width * sin)
    / (bay.length - spec.length)
  local across = (2 * math.abs(off.y) + spec.width * (cos - 1) + spec.length * sin)
    / (bay.width - spec.width)
  if skew > math.pi / 4 or along > 1 or across > 1 then return nil end
  return 1 - (along + across) / 2
end

return bays
