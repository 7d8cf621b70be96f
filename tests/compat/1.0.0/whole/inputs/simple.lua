local input = {
  name = "Simple",
  description = "A pedal and a stick",
  bindings = {
    go = { "key:Up", "key2:W", "pad:righttrigger", "mouse:left" },
    turn = { "pad:leftx" },
    left = { "pad:-leftx" },
    east = { "mouse:x" },
  },
  options = { gain = 0.5 },
  on = {},
  custom = {},
}

function input.start(state, _, _, options) state.gain = options.gain end

function input.apply(state, car, actions, dt, world)
  assert(dt == 1 / 60 and world.players > 0)
  car.throttle, car.steer = state.gain * actions.go, -actions.turn
end

function input.draw(_, car, ui, world)
  assert(car.player == ui.player and world.time >= 0)
  ui:text(ui:control("go"), 10, 200)
end

return input
