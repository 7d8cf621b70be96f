-- One car alone. Gives the time of its second lap, and how far its centre ever went past the edge.

local mode = {
  vehicle = "reference",
  map = "base:larkfield",
  needs_circuit = true,
  options = { skill = 1 },
  on = {},
}

function mode.start(state, world, options)
  state.car = world:spawn({ slot = 1, player = 1, driver = "base:racer", driver_options = options })
  state.crossings, state.beyond, state.crashes = {}, -math.huge, 0
end

function mode.on.collision(state) state.crashes = state.crashes + 1 end

function mode.tick(state, world, dt)
  local car, circuit, crossings = state.car, world.circuit, state.crossings
  local right, left = circuit:widths(car.progress)
  local beyond = math.max(car.offset - left, -car.offset - right)
  if beyond > state.beyond then
    state.beyond, state.where = beyond, car.progress % circuit.length
  end
  local over = car.progress - (#crossings + 1) * circuit.length
  if over >= 0 then
    table.insert(crossings, world.time - dt * over / (car.progress - state.progress))
  end
  state.progress = car.progress
  if #crossings == 2 then
    world:finish({
      lap = crossings[2] - crossings[1],
      beyond = state.beyond,
      where = state.where,
      crashes = state.crashes,
    })
  end
end

return mode
