-- Drives about the town: keeps its lane, takes its turn at junctions, stops for people, and goes
-- round whatever has been left in the road.

local hands = require("base:lib/hands")
local lookout = require("lib/traffic/lookout")
local plan = require("lib/town/plan")
local streets = require("lib/town/streets")
local turns = require("lib/traffic/turns")

local BRAKING, REACTION = 2.6, 0.5 -- m/s2, seconds
local TURNING_SPEED, PASSING_SPEED = 4, 3.5
local STOP_LINE, CLAIMING = 2.2, 11 -- metres before a turn begins; and before that
local QUEUE_GAP, STANDOFF = 1, 4.5 -- metres behind traffic, and behind what it may have to pass
local DETOURS = { 2 * plan.LANE, plan.LANE, -plan.LANE } -- metres to the left
local NUDGING = 8 -- seconds
local WAIT, PEOPLE_WAIT, QUEUE_WAIT, BACKING = 1.2, 5, 45, 1.6 -- seconds

---@type camber.DriverDef
local driver = {
  name = "Town traffic",
  rate = 10,
  options = { speed = { default = 9, min = 1, max = 20, label = "Speed" } },
  on = {},
}

---Takes the lane that runs most nearly its way.
---@param state table
---@param car camber.Car
local function join(state, car)
  local _, ends = streets.locate(car.position)
  local onward = streets.direction(ends[1], ends[2]):dot(vec(1, 0):rotate(car.heading)) >= 0
  local leg = streets.any_leg(ends[onward and 1 or 2], ends[onward and 2 or 1])
  local distance = (car.position - leg.start):rotate(-leg.heading).x
  state.path = { leg = leg, distance = math.min(distance, leg.straight), from = 0, to = 0 }
end

function driver.start(state, car, _, options)
  state.speed, state.claims, state.waited, state.backing = options.speed, {}, 0, 0
  state.deadlock_seconds = 0
  state.wheelbase = hands.wheelbase(car.spec)
  join(state, car)
end

driver.on["harbour:claim"] = function(state, _, _, claim) turns.hear(state.claims, claim) end

---@param state table
---@param car camber.Car
---@param world camber.World
local function keep_place(state, car, world)
  local path = state.path
  local x, y, heading = streets.along(path.leg, path.distance, 0)
  local off = vec(car.x - x, car.y - y):rotate(-heading)
  path.distance, path.from = path.distance + math.clamp(off.x, -3, 3), off.y
  if path.distance < path.leg.length then return end
  path.distance, path.leg =
    path.distance - path.leg.length, streets.any_leg(path.leg.to, path.leg.onward)
  state.claimed, state.cleared = nil, nil
  turns.claim(world, car, nil)
end

---@param metres number
---@param speed number that it may still have there
---@return number # the fastest from which it can slow to that in time
local function speed_within(metres, speed)
  local lag = BRAKING * REACTION
  return math.max(math.sqrt((speed + lag) ^ 2 + 2 * BRAKING * math.max(metres, 0)) - lag, 0)
end

---So that it will not be left standing in the junction.
---@param car camber.Car
---@param world camber.World
---@param leg harbour.Leg
---@return boolean
local function has_room_beyond(car, world, leg)
  local x, y, heading = streets.along(leg, leg.length + car.spec.length / 2 + 2, 0)
  for _, other in ipairs(world:cars_near(x, y, car.spec.length / 2 + 4)) do
    local queueing = other.occupied
      and not other.player
      and other.wheel_count > 0
      and other.speed < 1
    if queueing and math.cos(other.heading - heading) > 0.7 then return false end
  end
  return true
end

---Claims are made in the order of the queue, or two queues could each wait for the other.
---@param state table
---@param car camber.Car
---@param world camber.World
---@param nose number
---@param blocker camber.Car?
---@param gap number
---@return number speed
local function mind_junction(state, car, world, nose, blocker, gap)
  local path = state.path
  local to_line = path.leg.straight - STOP_LINE - nose - path.distance
  local first = not blocker or gap > to_line + 1 or (state.claims[blocker] or {}).going
  if not state.claimed and to_line < CLAIMING and first then
    state.claimed = to_line < -STOP_LINE or has_room_beyond(car, world, path.leg)
    if state.claimed then
      turns.claim(world, car, path.leg)
    elseif car.speed < 1 then
      path.leg = streets.any_leg(path.leg.from, path.leg.to)
    end
  elseif state.claimed and not state.cleared and turns.is_ours(state.claims, car, world.time) then
    state.cleared = true
    turns.claim(world, car, path.leg, true)
  end
  if not state.cleared then return speed_within(to_line, 0) end
  return path.leg.turn == 0 and state.speed
    or speed_within(path.leg.straight - nose - path.distance, TURNING_SPEED)
end

---Traffic that has its back to this one, and so cannot be waiting for it.
---@param car camber.Car
---@param other camber.Car
---@return boolean
local function is_queue(car, other)
  if not other.occupied or other.player or other.spec.walker then return false end
  return other:to_local(car.x, car.y) < -other.spec.length / 2
    and math.cos(other.heading - car.heading) > -0.3
end

---@param path harbour.Path
---@param car camber.Car
---@param world camber.World
---@param near camber.Car[]
---@param nose number
---@return boolean found
local function find_detour(path, car, world, near, nose)
  for _, left in ipairs(DETOURS) do
    local tried = { leg = path.leg, distance = path.distance, from = path.from, to = left }
    local free = not lookout.blocker(car, near, tried, nose, nose + 15)
    if free and left ~= path.to and not (left > 0 and lookout.is_oncoming(car, world)) then
      path.to = left
      return true
    end
  end
  return false
end

---@param state table
---@param car camber.Car
---@param world camber.World
---@param near camber.Car[]
---@param nose number
---@param blocker camber.Car?
---@param gap number
local function get_unstuck(state, car, world, near, nose, blocker, gap)
  local patience = 2
  if blocker then
    patience = blocker.spec.walker and PEOPLE_WAIT or is_queue(car, blocker) and QUEUE_WAIT or WAIT
  end
  if car.actions.horn then
    car.actions.horn = blocker and blocker.player and state.waited % 4 > 3.6 and 1 or 0
  end
  if state.waited < patience then return end
  if blocker and find_detour(state.path, car, world, near, nose) then
    state.waited = 0
  elseif
    not blocker
    or gap < STANDOFF - 1
    or blocker.occupied and not blocker.player and math.random() < 0.05
  then
    state.waited, state.backing = 0, BACKING
  end
end

---@param state table
---@param car camber.Car
---@param wanted number m/s, negative for backward
local function work_controls(state, car, wanted)
  local speed, path = car.speed, state.path
  local x, y = streets.along(path.leg, path.distance + 3.2 + 0.35 * math.abs(speed), path.to)
  local aim = vec(car:to_local(x, y))
  local curvature = aim.x < 0 and (aim.y < 0 and -1 or 1) or 2 * aim.y / math.max(aim:dot(aim), 1)
  local steer = math.atan(state.wheelbase * curvature) / math.rad(car.spec.steering.lock_deg)
  car.reverse, car.steer = wanted < 0, wanted < 0 and -steer or steer
  local short = wanted < 0 and speed - wanted or wanted - speed
  car.throttle = math.abs(wanted) > 0.2 and math.min(0.35 * short + 0.05, 0.7) or 0
  car.brake = math.abs(wanted) <= 0.2 and 0.5 + math.abs(speed) / 4 or -0.4 * short - 0.1
end

function driver.drive(state, car, world, dt)
  keep_place(state, car, world)
  local path, spec, speed = state.path, car.spec, car.speed
  if state.backing > 0 then
    state.backing = car:ray(math.pi, 1.5) and 0 or state.backing - dt
    return work_controls(state, car, state.backing > 0 and -2 or 0)
  end
  local nose = spec.body_x + spec.length / 2
  local range = STANDOFF + 4 + speed * REACTION + speed ^ 2 / (2 * BRAKING)
  local x, y = lookout.point(path, nose + range / 2 - 3)
  local near = world:cars_near(x, y, range / 2 + 10)
  if path.to ~= 0 then
    local home = { leg = path.leg, distance = path.distance, from = 0, to = 0 }
    if not lookout.blocker(car, near, home, 0, nose + STANDOFF + 6) then path.to = 0 end
  end

  local blocker, gap = lookout.blocker(car, near, path, nose, nose + range)
  local allowed = math.min(
    mind_junction(state, car, world, nose, blocker, gap),
    path.to ~= 0 and PASSING_SPEED or state.speed
  )
  local wanted = allowed
  -- Two that have each other in the way, and no room to back off, end up nudging past.
  state.deadlock_seconds = blocker
      and blocker.occupied
      and not blocker.player
      and not blocker.spec.walker
      and not is_queue(car, blocker)
      and math.abs(blocker.speed) < 2.5
      and state.deadlock_seconds + dt
    or 0
  if state.deadlock_seconds > NUDGING then
    wanted, state.waited = math.min(wanted, 1.5), 0
  elseif blocker then
    local keep = (is_queue(car, blocker) or blocker.spec.walker or path.to ~= 0) and QUEUE_GAP
      or STANDOFF
    local its = math.max(blocker.velocity:dot(vec(1, 0):rotate(car.heading)), 0)
    wanted = math.min(wanted, speed_within(gap - keep, gap > keep and 0.7 * its or 0))
  end
  work_controls(state, car, wanted)
  state.waited = allowed > 1 and math.abs(speed) < 0.3 and state.waited + dt or 0
  get_unstuck(state, car, world, near, nose, wanted < 1 and blocker or nil, gap)
end

return driver
