-- What lies on a driver's path.

local streets = require("lib/town/streets")

local lookout = {}

local STEP = 0.6 -- metres between the places that are tried, at the least
local SWERVE = 6 -- metres in which it moves over
local ROOM, ROOM_FOR_PEOPLE = 0.25, 0.7

---@class harbour.Path
---@field leg harbour.Leg
---@field distance number along it
---@field from number metres left of the lane now
---@field to number and once it has moved over

---@param path harbour.Path
---@param ahead number
---@return number x
---@return number y
---@return number heading
function lookout.point(path, ahead)
  return streets.along(
    path.leg,
    path.distance + ahead,
    math.lerp(path.from, path.to, math.clamp(ahead / SWERVE, 0, 1))
  )
end

---@param car camber.Car
---@param others camber.Car[]
---@param path harbour.Path
---@param first number metres ahead of its centre of mass
---@param last number
---@return camber.Car? # the first that it would meet
---@return number # metres from `first`
function lookout.blocker(car, others, path, first, last)
  local found, half = nil, car.spec.width / 2
  for _, other in ipairs(others) do
    local spec, ahead = other.spec, first
    local room = half + (spec.walker and ROOM_FOR_PEOPLE or ROOM)
    while ahead < last and other ~= car and not other.ghost do
      local x, y = other:to_local(lookout.point(path, ahead))
      x, y =
        math.max(math.abs(x - spec.body_x) - spec.length / 2, 0),
        math.max(math.abs(y) - spec.width / 2, 0)
      local spare = math.sqrt(x * x + y * y) - room
      if spare < 0 then
        found, last = other, ahead
      end
      -- The path cannot come nearer by more than its own length.
      ahead = ahead + math.max(0.8 * spare, STEP)
    end
  end
  return found, last - first
end

---@param car camber.Car
---@param world camber.World
---@return boolean # whether anything is coming the other way
function lookout.is_oncoming(car, world)
  local x, y = car:to_world(24, 4)
  for _, other in ipairs(world:cars_near(x, y, 22)) do
    local _, left = car:to_local(other.x, other.y)
    if
      other.occupied
      and math.abs(left - 4) < 4
      and math.cos(other.heading - car.heading) < -0.5
    then
      return true
    end
  end
  return false
end

return lookout
