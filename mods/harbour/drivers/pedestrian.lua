-- Walks the pavements from corner to corner, crosses when the road is clear, steps round what is in
-- the way, and runs from what is about to hit them.

local plan = require("lib/town/plan")
local streets = require("lib/town/streets")

local KEEP_RIGHT = 0.6 -- metres
local FORESIGHT, ELBOW_ROOM = 1.6, 0.9 -- seconds; metres
local SIGHT = 18 -- metres
local CROSSING_SECONDS = 3 -- that a vehicle must be from the crossing

---@type camber.DriverDef
local driver = {
  name = "Pedestrian",
  rate = 10,
  options = { pace = { default = 1.4, min = 0.2, max = 6, label = "Pace" } },
}

---@param state table
---@return camber.Vec
local function corner_of(state) return streets.junctions[state.junction] + state.corner * plan.WALK end

function driver.start(state, person, _, options)
  state.junction, state.pace, state.stuck, state.sidestep =
    streets.nearest(person.position), options.pace, 0, 0
  local out = person.position - streets.junctions[state.junction]
  state.corner = vec(out.x < 0 and -1 or 1, out.y < 0 and -1 or 1)
  state.from, state.goal = person.position, corner_of(state)
end

---From a corner, each way leads along a block or over a road.
---@param state table
local function choose_way(state)
  local came = (state.goal - state.from):unit()
  while true do
    local way = ({ vec(1, 0), vec(0, 1), vec(-1, 0), vec(0, -1) })[math.random(4)]
    local crossing = way:dot(state.corner) < 0
    local junction = crossing and state.junction or streets.beyond(state.junction, way)
    if junction and way:dot(came) > -0.9 and (not crossing or math.random() < 0.4) then
      state.junction, state.corner = junction, state.corner + way * (crossing and 2 or -2)
      state.from, state.goal, state.waiting = state.goal, corner_of(state), crossing
      return
    end
  end
end

---@param state table
---@param world camber.World
---@return boolean
local function is_safe_to_cross(state, world)
  local middle = (state.from + state.goal) / 2
  for _, car in ipairs(world:cars_near(middle.x, middle.y, 26)) do
    local out, speed = middle - car.position, car.speed
    local coming = speed > 1
      and car.velocity:dot(out) > 0
      and out:length() < 8 + speed * CROSSING_SECONDS
    if coming and not car.spec.walker then return false end
  end
  return true
end

---@param person camber.Car
---@param other camber.Car
---@return camber.Vec? # the way out of its path, if it is coming at them
local function escape_from(person, other)
  local velocity, spec = other.velocity, other.spec
  local speed = velocity:length()
  if speed < 2 or spec.walker then return nil end
  local way, out = velocity / speed, person.position - other.position
  local ahead, beside = way:dot(out), way:cross(out)
  if
    ahead < 0
    or ahead > spec.length / 2 + speed * FORESIGHT
    or math.abs(beside) > spec.width / 2 + ELBOW_ROOM
  then
    return nil
  end
  return way:rotate(beside < 0 and -math.pi / 2 or math.pi / 2)
end

---@param person camber.Car
---@param other camber.Car
---@param way camber.Vec
---@return camber.Vec # the way, turned along the side of anything that it leads into
local function step_round(person, other, way)
  local spec = other.spec
  local ahead, left = other:to_local(person.x, person.y)
  ahead = ahead - spec.body_x
  local out = vec(
    ahead - math.clamp(ahead, -spec.length / 2, spec.length / 2),
    left - math.clamp(left, -spec.width / 2, spec.width / 2)
  )
  if out:length() > ELBOW_ROOM + (spec.walker and 0 or 0.4) then return way end
  out = out:rotate(other.heading):unit()
  if way:dot(out) > -0.2 then return way end
  -- Round a vehicle by its tail, and past a person on the right.
  local side = not spec.walker and out:cross(vec(-1, 0):rotate(other.heading)) or 0
  if math.abs(side) < 0.5 then side = spec.walker and 1 or out:cross(way) + 0.01 end
  return out:rotate(side > 0 and math.pi / 2 or -math.pi / 2)
end

function driver.drive(state, person, world, dt)
  if not person.spec.walker then return end
  local position, along = person.position, (state.goal - state.from):unit()
  local to_go = (state.goal - position):dot(along)
  if to_go < 0.5 and position:distance(state.goal) < 2.5 then return choose_way(state) end
  state.waiting = state.waiting and not is_safe_to_cross(state, world)
  local aim = state.goal
    - along * math.max(to_go - 2.5, 0)
    + along:rotate(-math.pi / 2) * KEEP_RIGHT
  local way, pace = (aim - position):unit(), state.waiting and 0 or state.pace

  state.stuck = pace > 0 and math.abs(person.speed) < 0.3 and state.stuck + dt or 0
  state.sidestep = state.stuck > 1 and 0.8 or state.sidestep - dt
  if state.stuck > 1 then
    state.stuck, state.swerve = 0, (math.random() < 0.5 and 1 or -1) * (1.2 + math.random())
  end
  local fleeing
  for _, other in ipairs(world:cars_near(position.x, position.y, SIGHT)) do
    if other ~= person then
      fleeing = fleeing or escape_from(person, other)
      if math.abs(other.x - position.x) + math.abs(other.y - position.y) < 8 then
        way = step_round(person, other, way)
      end
    end
  end
  way = fleeing or state.sidestep > 0 and way:rotate(state.swerve) or way

  local turn = math.wrap_angle(way:angle() - person.heading)
  person.steer = turn / (math.rad(person.spec.walker.turn_rate_deg) * dt)
  person.throttle = fleeing and 1
    or pace / person.spec.motor.max_speed * math.max(math.cos(turn), 0.2)
end

return driver
