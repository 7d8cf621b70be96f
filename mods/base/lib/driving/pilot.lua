-- The last step of every driver here: given a point to aim at and a speed, gets there round whatever
-- is in the way.

local helm = require("lib/driving/helm")
local obstacles = require("lib/driving/obstacles")

local pilot = {}

local abs, clamp, min = math.abs, math.clamp, math.min

local LOOK_ROUND = 10 -- metres
local SHARP = math.rad(50) -- further off the nose than this, it slows and turns as hard as it can
local TURNING_SPEED = 6
local NOSE_TO_TAIL = 4 -- metres
local GLANCE = 2.5 -- metres between looks at a clear road

---@class base.Aim
---@field x number
---@field y number
---@field speed number
---@field pace? number the speed on a free road, which is falling
---@field slowing? number at this many m/s2
---@field bend? number curvature to add to the pursuit of the point
---@field clear? number metres beyond which nothing matters, as at the end of a route

---@class base.Pilot
---@field feel base.Feel
---@field obstacles base.Obstacles
---@field clear_for number metres until it looks ahead again

---@param car camber.Car
---@return base.Pilot
function pilot.new(car)
  return { feel = helm.feel(car.spec), obstacles = obstacles.new(), clear_for = 0 }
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
---@param aim base.Aim
---@param dt number
function pilot.drive(state, car, world, aim, dt)
  local feel, speed, wanted = state.feel, car.speed, aim.speed
  local ahead, left = car:to_local(aim.x, aim.y)
  local angle, clear = math.atan(left, ahead), aim.clear or math.huge
  local curvature = helm.arc(helm.course(car), aim.x - car.x, aim.y - car.y) + (aim.bend or 0)

  local detour
  local near = min(LOOK_ROUND, clear)
  local to_aim = math.sqrt(ahead ^ 2 + left ^ 2) - feel.length / 2
  if speed < obstacles.WEAVING_SPEED and blockage(car, world, feel, angle, near, to_aim) then
    detour = obstacles.way_round(state.obstacles, car, world, feel, angle, near)
    angle = detour or angle
  else
    state.obstacles.side = 0
  end
  if detour or abs(angle) > SHARP then
    curvature = 2 * math.sin(clamp(angle, -math.pi / 2, math.pi / 2)) / helm.reach(feel, 0)
    wanted = min(wanted, TURNING_SPEED)
  end

  state.clear_for = state.clear_for - abs(speed) * dt
  if state.clear_for <= 0 then
    local range = min(speed ^ 2 / (2 * feel.braking + 0.1) + LOOK_ROUND, clear)
    local distance = blockage(car, world, feel, clamp(angle, -0.3, 0.3), range, 0.4 * speed)
    state.clear_for = not distance and speed > obstacles.WEAVING_SPEED and GLANCE or 0
    if distance then wanted = min(wanted, obstacles.approach(feel, distance)) end
  end

  if obstacles.back_out(state.obstacles, car, angle, aim.speed > 1 and not car.locked, dt) then
    return
  end
  helm.drive(car, world, feel, curvature, wanted, wanted == aim.pace and aim.slowing or 0)
end

return pilot
