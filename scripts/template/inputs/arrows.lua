-- How a player's keys or pad work the car. Each action is 0 to 1.

---@type camber.InputDef
local input = {
  name = "Arrows",
  bindings = {
    forward = { "key:Up", "pad:righttrigger" },
    back = { "key:Down", "pad:lefttrigger" },
    left = { "key:Left", "pad:-leftx" },
    right = { "key:Right", "pad:+leftx" },
    handbrake = { "key:Space", "pad:a" },
  },
}

function input.apply(state, car, actions, dt)
  -- Back brakes until the car has stopped, and then reverses.
  if math.abs(car.speed) < 0.5 then car.reverse = actions.back > actions.forward end
  car.throttle = car.reverse and actions.back or actions.forward
  car.brake = car.reverse and actions.forward or actions.back
  car.handbrake = actions.handbrake

  -- A key is all or nothing, so ease the wheel over, and less far at speed.
  local wanted = (actions.left - actions.right) / (1 + (car.speed / 14) ^ 2)
  car.steer = ease.toward(car.steer, wanted, 4 * dt)
end

return input
