local tests = {}

tests["rain and snow lengthen a stop by the grip that they take"] = {
  run = function(t, world)
    local function stop(rain, snow)
      world.rain, world.snow = rain, snow
      local car = world:spawn({ vehicle = "taxi", x = 0, y = 0, speed = 15 })
      car.brake, car.handbrake = 1, 1
      t.wait_until(function() return car.speed < 0.1 end, 20)
      local metres = car.x
      car:remove()
      return metres
    end
    local dry = stop(0, 0)
    t.near(dry / stop(0.5, 0), 0.875, 0.03)
    t.near(dry / stop(1, 0), 0.75, 0.03)
    t.near(dry / stop(0, 1), 0.6, 0.03)
  end,
}

tests["lamps come on at night or when anything falls, unless they are switched"] = {
  mode = "proving_ground",
  humans = true,
  run = function(t, world)
    local function lit(hour, rain, snow)
      world.hour, world.rain, world.snow = hour, rain, snow
      t.wait(0.3)
      return t.state().car.lamps
    end
    local function switch()
      t.press("key:L")
      t.wait()
      t.release("key:L")
      t.wait(0.3)
    end
    t.equal(
      { lit(12, 0, 0), lit(23, 0, 0), lit(12, 0.1, 0), lit(12, 0, 0.1), lit(12, 0, 0) },
      { false, true, true, true, false }
    )
    switch()
    t.ok(lit(12, 0, 0))
    switch()
    t.equal({ lit(12, 0, 0), lit(23, 0, 0) }, { false, true })
    switch()
    t.ok(not lit(23, 1, 0))
  end,
}

return tests
