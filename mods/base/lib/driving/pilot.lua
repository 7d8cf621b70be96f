-- The last step of every driver here: given a point to aim at and a speed, gets there round whatever
-- is in the way.

local helm = require("lib/driving/helm")
local obstacles = require("lib/driving/obstacles")

local pilot = {}

local LOOK_ROUND = 10 -- metres
local SHARP = math.rad(50) -- further off the nose than this, it slows and turns as hard as it can
local TURNING_SPEED = 6

---@class base.Aim
---@field x number
---@field y number
---@field speed number
---@field bend? number curvature to add to the pursuit of the point
---@field clear? number metres beyond which nothing matters, as at the end of a route

---@class base.Pilot
---@field feel base.Feel
---@field obstacles base.Obstacles

---@param car camber.Car
---@return base.Pilot
function pilot.new(car) return { feel = helm.feel(car.spec), obstacles = obstacles.new() } end

---On a circuit, the barrier at the end of a straight is no obstacle: the road turns before it.
---@param car camber.Car
---@param world camber.World
---@param x number
---@param y number
---@return boolean
local function is_in_the_way(car, world, x, y)
  local circuit = world.circuit
  if not circuit then return true end
  local distance, offset = circuit:locate(x, y, car.progress)
  local right, left = circuit:widths(distance)
  return offset > -right and offset < left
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
  if speed < obstacles.WEAVING_SPEED then
    detour =
      obstacles.way_round(state.obstacles, car, world, feel, angle, math.min(LOOK_ROUND, clear))
    angle = detour or angle
  end
  if detour or math.abs(angle) > SHARP then
    curvature = 2 * math.sin(math.clamp(angle, -math.pi / 2, math.pi / 2)) / helm.reach(feel, 0)
    wanted = math.min(wanted, TURNING_SPEED)
  end

  local range = math.min(speed ^ 2 / (2 * feel.braking + 0.1) + LOOK_ROUND, clear)
  local distance, x, y = obstacles.probe(car, world, feel, math.clamp(angle, -0.3, 0.3), range)
  if distance and (distance < 0.4 * speed or is_in_the_way(car, world, x, y)) then
    wanted = math.min(wanted, obstacles.approach(feel, distance))
  end

  if obstacles.back_out(state.obstacles, car, angle, aim.speed > 1 and not car.locked, dt) then
    return
  end
  helm.steer(car, feel, curvature)
  helm.hold_speed(car, wanted)
end

return pilot
