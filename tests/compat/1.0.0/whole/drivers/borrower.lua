local racer = require("base:drivers/racer")

return {
  extends = "steady",
  rate = racer.rate,
  start = function(state, car, world)
    state.racer = {}
    racer.start(state.racer, car, world, { skill = 0.6 })
  end,
  drive = function(state, car, world, dt) racer.drive(state.racer, car, world, dt) end,
}
