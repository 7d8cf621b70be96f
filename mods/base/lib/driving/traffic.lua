-- Other cars on a circuit: which part of the road they leave free, and how fast it is safe to go.

local traffic = {}

local ELBOW_ROOM = 0.55 -- metres between cars that are side by side
local FOLLOWING_GAP = 1.2 -- metres, nose to tail, and this many seconds on top:
local FOLLOWING_TIME = 0.1
local PASSING_TIME = 2.2 -- seconds to contact at which it starts to move over
local NUDGING_SPEED = 3 -- m/s up to a standing car, which the rays then steer it round
local FARTHEST = 120

---@class base.Room
---@field low number the furthest right that this car's centre may be
---@field high number and left
---@field speed number

---Goes past on the side that it is on, or that its line favours, if there is road there.
---@param room base.Room
---@param own number this car's offset
---@param line number where it would like to be
---@param other number the other's offset
---@param width number to keep between their centres
local function pass(room, own, line, other, width)
  local left_fits, right_fits = other + width <= room.high, other - width >= room.low
  if left_fits and (not right_fits or 2 * own + line > 3 * other) then
    room.low = math.max(room.low, other + width)
  elseif right_fits then
    room.high = math.min(room.high, other - width)
  end
end

---Narrows `room`, which starts as the whole road at any speed.
---@param room base.Room
---@param car camber.Car
---@param world camber.World
---@param feel base.Feel
---@param line number the offset that it would take on an empty road
---@param pace number? the speed likewise; with none, it does not try to pass
function traffic.narrow(room, car, world, feel, line, pace)
  local lap, progress, offset, speed = world.circuit.length, car.progress, car.offset, car.speed
  local range = math.min(14 + speed ^ 2 / (2 * feel.braking + 0.1), FARTHEST)
  local x, y = car:to_world(range / 2 - 8, 0)
  local ahead = {}
  for _, other in ipairs(world:cars_near(x, y, range / 2 + 8)) do
    local spec, across = other.spec, other.offset
    local gap = (other.progress - progress + lap / 2) % lap - lap / 2
    local length, width =
      (feel.length + spec.length) / 2, (feel.width + spec.width) / 2 + ELBOW_ROOM
    if other ~= car and gap > -length - 0.5 and gap < range then
      if gap > length or gap > 0 and math.abs(across - offset) < width - 2 * ELBOW_ROOM then
        ahead[#ahead + 1] =
          { gap = gap - length, across = across, width = width, speed = math.max(other.speed, 0) }
      elseif across > offset then
        room.high = math.min(room.high, math.max(across - width, room.low))
      else
        room.low = math.max(room.low, math.min(across + width, room.high))
      end
    end
  end

  table.sort(ahead, function(a, b) return a.gap < b.gap end)
  for _, other in ipairs(ahead) do
    local spare = other.gap - FOLLOWING_GAP - FOLLOWING_TIME * speed
    if pace and spare < 2 + PASSING_TIME * (math.min(pace, speed + 3) - other.speed) then
      pass(room, offset, line, other.across, other.width)
    end
    if math.abs(other.across - offset) < other.width - ELBOW_ROOM / 2 then
      local safe = spare > 0 and math.sqrt(other.speed ^ 2 + 2 * feel.braking * spare)
        or other.speed + spare
      room.speed = math.min(room.speed, math.max(safe, NUDGING_SPEED))
    end
  end
end

return traffic
