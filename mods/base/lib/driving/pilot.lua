-- The last step of every driver here: given a point to aim at and a speed, gets there round whatever
-- is in the way.

local helm = require("lib/driving/helm")
local obstacles = require("lib/driving/obstacles")

local pilot = {}

local atan, clamp, max, min, huge = math.atan, math.clamp, math.max, math.min, math.huge

local LOOK_ROUND = 10 -- metres
-- Further off the nose than the angle with this tangent, it slows and turns as hard as it can.
local SHARP = math.tan(math.rad(50))
local TURNING_SPEED = 6
local NOSE_TO_TAIL = 4 -- metres
local LOOKS = 10 -- a second, at what is near and at the ground
local GLANCE = 0.3 -- seconds between looks along a clear road

---@class base.Aim
---@field x number
---@field y number
---@field speed number
---@field pace? number the speed on a free road, which is falling
---@field slowing? number at this many m/s2
---@field bend? number curvature to add to the pursuit of the point
---@field clear? number metres beyond which nothing matters, as at the end of a route
---@field throttle? number the most that it may use

---@class base.Pilot
---@field feel base.Feel
---@field obstacles base.Obstacles
---@field look_in number seconds
---@field clear_for number seconds until it looks far ahead again
---@field grip number of the ground under it
---@field detour number|false radians to the left of the aim, to get round something
---@field limit number m/s, for what is ahead

---@param car camber.Car
---@return base.Pilot
function pilot.new(car)
  return {
    feel = helm.feel(car.spec),
    obstacles = obstacles.new(),
    look_in = 0,
    clear_for = 0,
    grip = 1,
    detour = false,
    limit = huge,
  }
end

---The distance to what is in the way. On a circuit, the barrier at the end of a straight is not: the
---road turns before it. So what stands off the road counts only if it is `close`. Cars there are left
---to lib/driving/traffic until the last moment, because it sees round corners.
---@param car camber.Car
---@param world camber.World
---@param feel base.Feel
---@param angle number
---@param range number
---@param close number
---@return number?
local function blockage(car, world, feel, angle, range, close)
  local distance, x, y, other = obstacles.probe(car, world, feel, angle, range)
  local circuit = world.circuit
  if not distance or not circuit then return distance end
  if other then return distance < NOSE_TO_TAIL and distance or nil end
  if distance < close then return distance end
  local along, offset = circuit:locate(x, y, car.progress)
  local right, left = circuit:widths(along)
  return offset > -right and offset < left and distance or nil
end

---@param state base.Pilot
---@param car camber.Car
---@param world camber.World
---@param ahead number to the aim
---@param left number
---@param clear number
local function look(state, car, world, ahead, left, clear)
  local feel, angle = state.feel, atan(left, ahead)
  local x, y, _, speed, _, _, _, z = car:motion()
  state.grip = max(world:surface_at(x, y, z + car.step).grip * car.grip_scale * world.grip, 0.01)

  local weaving = speed < obstacles.WEAVING_SPEED
  local near, to_aim = min(LOOK_ROUND, clear), (ahead ^ 2 + left ^ 2) ^ 0.5 - feel.length / 2
  if weaving and blockage(car, world, feel, angle, near, to_aim) then
    local way = obstacles.way_round(state.obstacles, car, world, feel, angle, near)
    state.detour = way and way - angle or false
    angle = way or angle
  else
    state.detour, state.obstacles.side = false, 0
  end

  state.clear_for = state.clear_for - 1 / LOOKS
  if state.clear_for < 0.5 / LOOKS then
    local range = min(speed ^ 2 / (2 * feel.braking + 0.1) + GLANCE * speed + LOOK_ROUND, clear)
    local distance = blockage(car, world, feel, clamp(angle, -0.3, 0.3), range, 0.4 * speed)
    state.clear_for = distance and 0 or GLANCE
    state.limit = distance and obstacles.approach(feel, distance - speed / LOOKS) or huge
  end
end

---@param state base.Pilot
---@param car camber.Car
---@param world camber.World
---@param aim base.Aim
---@param dt number
function pilot.drive(state, car, world, aim, dt)
  local ahead, left = car:to_local(aim.x, aim.y)
  state.look_in = state.look_in - dt
  if state.look_in < dt / 2 then
    state.look_in = 1 / LOOKS
    look(state, car, world, ahead, left, aim.clear or huge)
  end

  local feel, detour = state.feel, state.detour
  local x, y, _, speed, vx, vy, yaw_rate = car:motion()
  if obstacles.must_back_out(state.obstacles, car, speed, aim.speed, dt) then
    return obstacles.back_out(state.obstacles, car, atan(left, ahead) + (detour or 0), dt)
  end

  local wanted, curvature = aim.speed < state.limit and aim.speed or state.limit, aim.bend or 0
  if detour or left > SHARP * ahead or -left > SHARP * ahead then
    local angle = clamp(atan(left, ahead) + (detour or 0), -math.pi / 2, math.pi / 2)
    curvature, wanted = 2 * math.sin(angle) / helm.reach(feel, 0), min(wanted, TURNING_SPEED)
  elseif speed > helm.COURSE_SPEED then
    local pace = (vx * vx + vy * vy) ^ 0.5
    curvature = curvature + helm.arc(vx / pace, vy / pace, aim.x - x, aim.y - y)
  else
    curvature = curvature + helm.arc(1, 0, ahead, left)
  end
  local slowing = wanted == aim.pace and aim.slowing or 0
  local _, sideways = car:to_local(x + vx, y + vy)
  local throttle, brake, steer =
    helm.controls(car, feel, state.grip, curvature, wanted, slowing, speed, sideways, yaw_rate)
  local most = aim.throttle or 1
  car.reverse = false
  car:control(throttle < most and throttle or most, brake, steer)
end

return pilot
