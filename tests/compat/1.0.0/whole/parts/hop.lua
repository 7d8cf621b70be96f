local part = {
  name = "Hop",
  description = "Jumps",
  rate = 60,
  bindings = { hop = { "key:J" } },
  options = { speed = 4 },
  on = {},
  custom = {},
}

function part.shapes(spec, options)
  return {
    { z = spec.height, length = 0.1 * options.speed, piece = "flag" },
    { z = spec.height + 0.5, length = 0.3, piece = "flag", pose = "up" },
  }
end

function part.start(state, _, _, options) state.speed = options.speed end

function part.tick(state, car, _, dt)
  if car.actions.hop > 0 and not car.airborne then car:lift(car.mass * state.speed / dt) end
end

function part.draw(_, car, ui, world)
  ui:text(car.id + world.tick, ui:reserve("bottom_right", 40, 16))
end

function part.on.landing(_, car) car.color = "#00ff00" end

return part
