-- Works a car's controls to follow a curve at a speed.

local glide = require("lib/driving/glide")
local hands = require("lib/hands")
local tyres = require("lib/driving/tyres")

local helm = {}

local abs, atan, clamp, max, min, sqrt =
  math.abs, math.atan, math.clamp, math.max, math.min, math.sqrt

local YAW_GAIN = 0.14 -- radians of lock for each rad/s that the car turns too little
local SETTLED_SLIDE, LOST_SLIDE = math.rad(4), math.rad(11)
local PEDAL_GAIN = 0.7 -- for each m/s of error, where it cannot work out the force
local SPEED_RATE = 4 -- 1/s: how quickly errors are to die away, in its speed,
local SLIP_RATE = 4 -- its tail's slip angle,
local YAW_RATE = 8 -- and its yaw rate
local BALANCING_SPEED = 7 -- m/s above which the tyres' slip matters
local MOST_TURN = 0.985 -- of its grip
local LEAST_BRAKING = 0.25 -- of its grip, however hard it is turning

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
---@field ends? base.Ends
---@field glide? base.Glide
---@field lag number seconds by which its course follows its nose
---@field gyration number its yaw inertia over its mass
---@field drag number m/s2 for each (m/s)^2
---@field downforce number share of its weight, likewise
---@field rolling number m/s2
---@field brakes number m/s2 at full pedal
---@field pull number m/s2 at full throttle from rest
---@field power number W/kg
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
  local craft = glide.of(spec)
  local steers = has_tyres and abs(authority) > 1e-9 * total ^ 2
  return {
    wheelbase = steers and (total * spread - moment ^ 2) / authority or hands.wheelbase(spec),
    understeer = steers and -spec.mass * moment / authority or 0,
    -- A kinematic vehicle already turns just as it is asked to.
    yaw_gain = spec.handling == "kinematic" and 0 or YAW_GAIN * min(hands.wheelbase(spec) / 2.5, 1),
    turn_speed = spec.handling == "arcade" and spec.arcade.turn_speed or math.huge,
    lock = max(math.rad(spec.steering.lock_deg), 1e-3),
    grip = spec.handling == "boat" and 9.81 or hands.cornering(spec),
    top_speed = spec.motor.max_speed,
    ends = tyres.ends_of(spec),
    glide = craft,
    lag = craft and glide.lag(craft) or 0,
    gyration = spec.yaw_inertia / spec.mass,
    drag = spec.drag / spec.mass,
    downforce = (spec.downforce or 0) / spec.mass / 9.81,
    rolling = 9.81 * spec.rolling_resistance,
    brakes = max(spec.brake_force / spec.mass, 1e-3),
    pull = max(spec.motor.max_force / spec.mass, 1e-3),
    power = max(spec.motor.power / spec.mass, 1e-3),
    braking = 0.6 * min(hands.cornering(spec), spec.brake_force / spec.mass),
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
  return 2 * (dy * math.cos(heading) - dx * math.sin(heading)) / max(dx * dx + dy * dy, 1e-6)
end

---Where the car is going, which in a fast corner is not quite where it points.
---@param car camber.Car
---@return number
function helm.course(car) return car.speed > 3 and atan(car.vy, car.vx) or car.heading end

---How far to look ahead, in metres.
---@param feel base.Feel
---@param speed number
---@return number
function helm.reach(feel, speed) return abs(feel.wheelbase) + 2 + (0.5 + feel.lag) * max(speed, 0) end

---1 while the tail holds, falling as it slides: how much of the tyres is left to ask for.
---@param car camber.Car
---@return number
local function composure(car)
  local slide = (car.heading - helm.course(car) + math.pi) % (2 * math.pi) - math.pi
  local share = (slide * (car.yaw_rate < 0 and -1 or 1) - SETTLED_SLIDE)
    / (LOST_SLIDE - SETTLED_SLIDE)
  return clamp(1 - share, 0.15, 1)
end

---@param car camber.Car
---@param feel base.Feel
---@param curvature number
local function steer(car, feel, curvature)
  local speed = max(car.speed, 1)
  local most = composure(car) * feel.grip / speed ^ 2
  curvature = clamp(curvature, -most, most)
  local feedback = feel.yaw_gain
    * (speed * curvature - car.yaw_rate)
    * (feel.wheelbase < 0 and -1 or 1)
  car.steer = (
    atan(feel.wheelbase * curvature * sqrt(1 + (speed / feel.turn_speed) ^ 4))
    + feel.understeer * speed ^ 2 * curvature
    + feedback
  ) / feel.lock
end

---Eases off both pedals in a slide, so that the tyres can spend their grip on catching it.
---@param car camber.Car
---@param wanted number m/s
local function hold_speed(car, wanted)
  local speed, calm = car.speed, composure(car)
  local push = PEDAL_GAIN * (wanted - speed)
  if wanted < 0.2 or speed < -1 then
    car.throttle, car.brake = 0, 1
  else
    car.throttle, car.brake = min(push, calm), min(-push, calm)
  end
end

---The pedals, from the force that is needed and the grip that turning leaves.
---@param car camber.Car
---@param feel base.Feel
---@param road number
---@param across number m/s2
---@param along number m/s2 that is wanted
---@return number # m/s2 that the tyres are to give
local function press_pedals(car, feel, road, across, along)
  local speed, ends = car.speed, assert(feel.ends)
  local force = along + feel.drag * speed * speed + feel.rolling
  if force >= 0 then
    local most = min(feel.pull, feel.power / speed)
    force = min(force, most, tyres.spare(ends, road, across, true))
    car.throttle, car.brake = force / most, 0
  else
    local most = max(tyres.spare(ends, road, across), LEAST_BRAKING * road * feel.grip)
    force = -min(-force, most, feel.brakes)
    car.throttle, car.brake = 0, -force / feel.brakes
  end
  return force
end

---What one end has left for turning, in m/s2 of the whole vehicle and as a share of its peak.
---@param at base.End
---@param road number
---@param weight number
---@param force number m/s2 along the road
---@return number most
---@return number share
local function side_grip(at, road, weight, force)
  local peak = at.grip * road * max(weight, 0.02)
  local used = (force > 0 and at.drive or at.brake) * force / peak
  local share = sqrt(max(1 - used * used, 0.04))
  return peak * share, share
end

---Near the limit the steering sets a force, and not a curve. The tail needs a slip angle to give its
---share; a yaw rate brings that about; and the front tyres' force brings about the yaw rate.
---@param car camber.Car
---@param feel base.Feel
---@param surface number its grip
---@param curvature number
---@param along number
local function balance(car, feel, surface, curvature, along)
  local ends, speed, yaw_rate, heading = assert(feel.ends), car.speed, car.yaw_rate, car.heading
  local front, rear = ends.front, ends.rear
  local road = surface * (1 + feel.downforce * speed * speed)
  local across = speed * speed * curvature
  local force = press_pedals(car, feel, road, abs(across), along)
  local front_most, front_share =
    side_grip(front, road, front.weight - ends.transfer * force, force)
  local rear_most, rear_share = side_grip(rear, road, rear.weight + ends.transfer * force, force)
  local limit = MOST_TURN * min(front_most / front.weight, rear_most / rear.weight)
  across = clamp(across, -limit, limit)

  local sideways = car.vy * math.cos(heading) - car.vx * math.sin(heading)
  local rear_slip, rear_scale =
    atan(rear.arm * yaw_rate - sideways, speed), rear.slip * surface * rear_share
  local wanted_slip = rear_scale * tyres.demand_for(across * rear.weight / rear_most)
  local wanted_yaw_rate = across / speed + SLIP_RATE * (wanted_slip - rear_slip)
  local rear_force = rear_most * tyres.use_at(rear_slip / rear_scale)
  local front_force = (
    rear_force * rear.arm + feel.gyration * YAW_RATE * (wanted_yaw_rate - yaw_rate)
  ) / front.arm
  local front_slip = front.slip * surface * front_share * tyres.demand_for(front_force / front_most)
  car.steer = (atan(sideways + front.arm * yaw_rate, speed) + front_slip)
    / (front.steer * feel.lock)
end

---Works all the controls.
---@param car camber.Car
---@param world camber.World
---@param feel base.Feel
---@param curvature number
---@param speed number that is wanted
---@param slowing number m/s2 at which that is falling
function helm.drive(car, world, feel, curvature, speed, slowing)
  car.reverse, car.handbrake = false, 0
  hands.shift(car)
  if feel.glide then
    glide.drive(car, feel.glide, curvature, speed - 0.5 * slowing)
  elseif feel.ends and car.speed > BALANCING_SPEED then
    local surface =
      max(world:surface_at(car.x, car.y, car.z + car.step).grip * car.grip_scale * world.grip, 0.01)
    balance(car, feel, surface, curvature, SPEED_RATE * (speed - car.speed) - slowing)
  else
    steer(car, feel, curvature)
    hold_speed(car, speed - 0.16 * slowing)
  end
end

return helm
