-- Other cars on a circuit: which part of the road they leave free, and how fast it is safe to go.

local traffic = {}

local abs, max, min = math.abs, math.max, math.min

local ELBOW_ROOM = 0.55 -- metres between cars that are side by side
local FOLLOWING_GAP = 1.2 -- metres, nose to tail, and this many seconds on top:
local FOLLOWING_TIME = 0.1
local PASSING_TIME = 2.2 -- seconds to contact at which it starts to move over
local NUDGING_SPEED = 3 -- m/s up to a standing car, which the rays then steer it round
local STANDING = 1 -- m/s
local VERGE = 4 -- metres beyond its usual bounds
local NEAREST, FARTHEST = 26, 120 -- metres that it looks ahead

local SETTLING_TIME = 1.2 -- seconds for a car to follow its lane across

---How fast a car may move across the road, in m/s. The faster it goes, the gentler it must be.
---@param speed number
---@return number
function traffic.lane_change(speed) return max(50 / max(speed, 10), 2) end

---@class base.Room
---@field low number the furthest right that this car's centre may be
---@field high number and left
---@field speed number

---A car ahead.
---@class base.Blocker
---@field spare number metres to it, beyond a safe following distance
---@field across number its offset
---@field width number to keep between the two cars' centres
---@field speed number

---The free stretch of road, across it, that is nearest to an offset.
---@param blockers base.Blocker[] from right to left
---@param low number
---@param high number
---@param wanted number
---@return number? low
---@return number high
local function nearest_gap(blockers, low, high, wanted)
  local best_low, best_high, least = nil, 0, math.huge
  for i = 1, #blockers + 1 do
    local blocker = blockers[i]
    local edge = blocker and min(blocker.across - blocker.width, high) or high
    local detour = max(low - wanted, wanted - edge, 0)
    if edge >= low and detour < least then
      best_low, best_high, least = low, edge, detour
    end
    low = blocker and max(low, blocker.across + blocker.width) or low
  end
  return best_low, best_high
end

---Finds a way past all of them. Failing that, it goes round standing cars by the verge.
---@param room base.Room
---@param blockers base.Blocker[]
---@param wanted number offset
local function find_way_past(room, blockers, wanted)
  table.sort(blockers, function(a, b) return a.across - a.width < b.across - b.width end)
  local standing = true
  for _, blocker in ipairs(blockers) do
    standing = standing and blocker.speed < STANDING
  end
  local low, high = nearest_gap(blockers, room.low, room.high, wanted)
  if not low and standing then
    low, high = nearest_gap(blockers, room.low - VERGE, room.high + VERGE, wanted)
  end
  if low then
    room.low, room.high = low, high
  end
end

---Settles `room`, which starts as the whole road at any speed.
---@param room base.Room
---@param car camber.Car
---@param world camber.World
---@param feel base.Feel
---@param line number the offset that it would take on an empty road
---@param pace number? the speed likewise; with none, it does not try to pass
function traffic.narrow(room, car, world, feel, line, pace)
  local lap, progress, offset, speed = world.circuit.length, car.progress, car.offset, car.speed
  local range = min(NEAREST + speed ^ 2 / (2 * feel.braking + 0.1), FARTHEST)
  local x, y = car:to_world(range / 2 - 4, 0)
  local ahead = {}
  for _, other in ipairs(world:cars_near(x, y, range / 2 + 8)) do
    local spec, across = other.spec, other.offset
    local gap = (other.progress - progress + lap / 2) % lap - lap / 2
    local length, width =
      (feel.length + spec.length) / 2, (feel.width + spec.width) / 2 + ELBOW_ROOM
    if other ~= car and gap > -length - 0.5 and gap < range then
      if gap > length or gap > 0 and abs(across - offset) < width - 2 * ELBOW_ROOM then
        ahead[#ahead + 1] = {
          spare = gap - length - FOLLOWING_GAP - FOLLOWING_TIME * speed,
          across = across,
          width = width,
          speed = max(other.speed, 0),
        }
      elseif across > offset then
        room.high = min(room.high, max(across - width, room.low))
      else
        room.low = max(room.low, min(across + width, room.high))
      end
    end
  end

  local catching = {}
  for _, other in ipairs(pace and ahead or {}) do
    if other.spare < 2 + PASSING_TIME * (min(pace or 0, speed + 3) - other.speed) then
      table.insert(catching, other)
    end
  end
  -- It favours the side that it is on over the side that its line is on.
  if #catching > 0 then find_way_past(room, catching, (2 * offset + line) / 3) end

  local to_cross = max(room.low - offset, offset - room.high, 0)
  local crossing_time = SETTLING_TIME + to_cross / traffic.lane_change(speed)
  for _, other in ipairs(ahead) do
    if abs(other.across - offset) < other.width - ELBOW_ROOM / 2 then
      local spare = other.spare
      local safe = spare > 0 and math.sqrt(other.speed ^ 2 + 2 * feel.braking * spare)
        or other.speed + spare
      if other.speed < STANDING then safe = min(safe, spare / crossing_time) end
      room.speed = min(room.speed, max(safe, NUDGING_SPEED))
    end
  end
end

return traffic
