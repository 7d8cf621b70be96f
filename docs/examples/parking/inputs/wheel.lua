-- A steering wheel that stays where it is put, and an automatic's lever: Reverse, Park and Drive.
-- In gear the car creeps, so most of the driving is done on the brake.

local REVERSE, PARK, DRIVE = -1, 0, 1
local CREEP_SPEED, SHIFT_SPEED = 1.2, 1.5 -- m/s
local LOCKS_A_SECOND = 1.2

---@type camber.InputDef
local input = {
  name = "Wheel and lever",
  bindings = {
    left = { "key:Left", "pad:-leftx" },
    right = { "key:Right", "pad:+leftx" },
    throttle = { "key:Up", "pad:righttrigger" },
    brake = { "key:Down", "pad:lefttrigger" },
    drive = { "key:D", "pad:y" },
    reverse = { "key:R", "pad:a" },
    park = { "key:Space", "pad:b" },
  },
}

function input.start(state) state.lever = PARK end

function input.apply(state, car, actions, dt)
  car.steer = car.steer + (actions.left - actions.right) * LOCKS_A_SECOND * dt

  if math.abs(car.speed) < SHIFT_SPEED then
    if actions.drive > 0.5 then state.lever = DRIVE end
    if actions.reverse > 0.5 then state.lever = REVERSE end
    if actions.park > 0.5 then state.lever = PARK end
  end
  car.reverse = state.lever == REVERSE
  car.handbrake = state.lever == PARK and 1 or 0

  -- Below creeping speed the engine pulls, and above it the engine holds the car back.
  local lack = CREEP_SPEED - car.speed * state.lever
  local pull = math.max(actions.throttle, math.clamp(lack, 0, 0.5))
  car.throttle = state.lever == PARK and 0 or pull * (1 - actions.brake)
  car.brake = math.max(actions.brake, math.clamp(-lack, 0, 0.15) * (1 - actions.throttle))
end

return input
