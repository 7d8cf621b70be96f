local driver = { name = "Cruiser", rate = 20, options = { speed = 10 } }

function driver.start(state, _, _, options) state.speed = options.speed end

function driver.drive(state, car) car.throttle = car.speed < state.speed and 1 or 0 end

return driver
