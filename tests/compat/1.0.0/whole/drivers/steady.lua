local driver = {
  name = "Steady",
  description = "Holds a speed",
  rate = 20,
  options = { speed = 10, leader = false },
  on = {},
  custom = { calm = true },
}

function driver.start(state, car, world, options)
  state.speed = options.speed
  world:emit("whole:hired", { car = car, leader = options.leader })
end

function driver.drive(state, car, world, dt)
  car.throttle = car.speed < state.speed and 1 or 0
  world:emit("whole:drove", dt)
end

function driver.inspect(_, car, _, ui) ui:ring(car.x, car.y, 3, "red") end

function driver.on.faster(state, _, _, by) state.speed = state.speed + by end

function driver.on.reload(state, _, _, options) state.speed = options.speed end

return driver
