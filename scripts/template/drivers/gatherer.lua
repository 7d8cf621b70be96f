-- Drives to each of the map's zones in turn. It stands in for the player in `camber sim`.

---@type camber.DriverDef
local driver = { name = "Gatherer", rate = 20, options = { speed = 11 }, on = {} }

function driver.start(state, car, world, options)
  state.speed, state.gate = options.speed, 1
end

function driver.drive(state, car, world, dt)
  local gate = world.map.zones[state.gate]
  if not gate then
    car.throttle, car.brake = 0, 1
    return
  end
  local ahead, left = car:to_local(gate.x, gate.y)
  car.steer = 1.5 * math.atan(left, ahead)
  car.throttle = car.speed < state.speed and 1 or 0
end

function driver.on.enter(state, car, world, event)
  local gate = world.map.zones[state.gate]
  if event.car == car and gate and event.zone == gate.name then state.gate = state.gate + 1 end
end

return driver
