-- `camber test` runs each of these against the real simulation.

---@type table<string, camber.TestDef>
return {
  ["the buggy pulls away"] = {
    run = function(t, world)
      local car = world:spawn({ vehicle = "buggy" })
      car.throttle = 1
      t.wait(3)
      t.between(car.speed, 5, 40)
    end,
  },

  ["the up arrow drives it"] = {
    mode = "dash",
    humans = true,
    run = function(t)
      t.press("key:Up")
      t.wait(1)
      t.ok(t.state().car.speed > 1)
    end,
  },

  ["the gatherer finishes the dash"] = {
    mode = "dash",
    run = function(t) t.between(t.wait_for_finish(60).seconds, 5, 30) end,
  },
}
