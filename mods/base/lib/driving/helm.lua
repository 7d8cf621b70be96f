-- Works a car's controls to follow a curve at a speed.

local hands = require("lib/hands")

local helm = {}

local YAW_GAIN = 0.14 -- radians of lock for each rad/s that the car turns too little
local SETTLED_SLIDE, LOST_SLIDE = math.rad(4), math.rad(11)
local PEDAL_GAIN = 0.7 -- for each m/s of error

---What a driver needs to know of its vehicle.
---@class base.Feel
---@field wheelbase number
---@field lock number radians
---@field understeer number extra lock for each m/s2 of cornering
---@field turn_speed number above which steering gives less and less
---@field yaw_gain number
---@field grip number m/s2 on asphalt
---@field braking number m/s2 that it can count on
---@field top_speed number
---@field length number
---@field width number

---@type fun(spec: camber.VehicleSpec): base.Feel
helm.feel = cache(function(spec)
  local total, moment, spread, steered, steered_moment = 0, 0, 0, 0, 0
  for _, axle in ipairs(spec.axles or {}) do
    local stiffness = axle.cornering_stiffness
    total, moment, spread =
      total + stiffness, moment + stiffness * axle.x, spread + stiffness * axle.x ^ 2
    steered, steered_moment =
      steered + stiffness * axle.steer, steered_moment + stiffness * axle.steer * axle.x
  end
  -- The steady state of the single-track model, for any number of axles.
  local authority = total * steered_moment - moment * steered
  local has_tyres = spec.handling == "tyre" or spec.handling == "bike"
  local steers = has_tyres and math.abs(authority) > 1e-9 * total ^ 2
  return {
    wheelbase = steers and (total * spread - moment ^ 2) / authority or hands.wheelbase(spec),
    understeer = steers and -spec.mass * moment / authority or 0,
    -- A kinematic vehicle already turns just as it is asked to.
    yaw_gain = spec.handling == "kinematic" and 0
      or YAW_GAIN * math.min(hands.wheelbase(spec) / 2.5, 1),
    turn_speed = spec.handling == "arcade" and spec.arcade.turn_speed or math.huge,
    lock = math.max(math.rad(spec.steering.lock_deg), 1e-3),
    grip = hands.cornering(spec),
    top_speed = spec.motor.max_speed,
    braking = 0.6 * math.min(hands.cornering(spec), spec.brake_force / spec.mass),
    length = spec.length,
    width = spec.width,
  }
end)

---Pure pursuit: the curvature of the arc that leaves along a heading and meets a point.
---@param heading number
---@param dx number from the start to the point
---@param dy number
---@return number
function helm.arc(heading, dx, dy)
  return 2 * (dy * math.cos(heading) - dx * math.sin(heading)) / math.max(dx * dx + dy * dy, 1e-6)
end

---Where the car is going, which in a fast corner is not quite where it points.
---@param car camber.Car
---@return number
function helm.course(car) return car.speed > 3 and math.atan(car.vy, car.vx) or car.heading end

---How far to look ahead, in metres.
---@param feel base.Feel
---@param speed number
---@return number
function helm.reach(feel, speed) return math.abs(feel.wheelbase) + 2 + 0.5 * math.max(speed, 0) end

---1 while the tail holds, falling as it slides: how much of the tyres is left to ask for.
---@param car camber.Car
---@return number
local function composure(car)
  local slide = (car.heading - helm.course(car) + math.pi) % (2 * math.pi) - math.pi
  local share = (slide * (car.yaw_rate < 0 and -1 or 1) - SETTLED_SLIDE)
    / (LOST_SLIDE - SETTLED_SLIDE)
  return math.clamp(1 - share, 0.15, 1)
end

---@param car camber.Car
---@param feel base.Feel
---@param curvature number
function helm.steer(car, feel, curvature)
  local speed = math.max(car.speed, 1)
  local most = composure(car) * feel.grip / speed ^ 2
  curvature = math.clamp(curvature, -most, most)
  local feedback = feel.yaw_gain
    * (speed * curvature - car.yaw_rate)
    * (feel.wheelbase < 0 and -1 or 1)
  car.steer = (
    math.atan(feel.wheelbase * curvature * math.sqrt(1 + (speed / feel.turn_speed) ^ 4))
    + feel.understeer * speed ^ 2 * curvature
    + feedback
  ) / feel.lock
end

---Eases off both pedals in a slide, so that the tyres can spend their grip on catching it.
---@param car camber.Car
---@param wanted number m/s
function helm.hold_speed(car, wanted)
  local speed, calm = car.speed, composure(car)
  local push = PEDAL_GAIN * (wanted - speed)
  car.reverse, car.handbrake = false, 0
  hands.shift(car)
  if wanted < 0.2 or speed < -1 then
    car.throttle, car.brake = 0, 1
  else
    car.throttle, car.brake = math.min(push, calm), math.min(-push, calm)
  end
end

return helm
