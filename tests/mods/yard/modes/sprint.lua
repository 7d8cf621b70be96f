-- Drive into the wall, and stay against it.
local mode = { name = "Sprint", map = "yard", players = { min = 1, max = 1 }, on = {} }

function mode.start(state, world)
  state.car = world:spawn({
    vehicle = "van",
    x = 0,
    y = 0,
    heading = 0,
    player = 1,
    driver = "cruiser",
    driver_options = { speed = 15 },
  })
end

function mode.on.collision(state, world, crash)
  state.crash = state.crash or { time = world.time, speed = crash.speed }
end

function mode.tick(state, world)
  if state.crash and world.time > state.crash.time + 4 then
    world:finish({
      vehicle = state.car.spec.id,
      crash_speed = state.crash.speed,
      stopped_at = state.car.x,
    })
  end
end

function mode.draw(state, _, ui) ui:text(("%.0f m"):format(state.car.x), 10, 10) end

return mode
