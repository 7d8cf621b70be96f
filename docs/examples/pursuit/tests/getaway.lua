return {
  ["an officer finds a suspect across town without a crash"] = {
    map = "downtown",
    run = function(t, world)
      local suspect = world:spawn({ vehicle = "getaway", x = 105, y = 84 })
      local officer = world:spawn({
        vehicle = "police",
        driver = "officer",
        driver_options = { suspect = suspect },
      })
      t.wait_until(function() return officer.position:distance(suspect.position) < 8 end, 25)
      t.equal(t.events("collision"), {})
    end,
  },

  ["the lights flash only while the siren is on"] = {
    run = function(t, world)
      local car, seen = world:spawn({ vehicle = "police" }), {}
      car.actions.siren = 1
      t.wait(0.2)
      t.wait(1, function() seen[car:showing("beacon")] = true end)
      t.equal(seen, { red = true, blue = true })
      car.actions.siren = 0
      t.wait(0.2)
      t.equal(car:showing("beacon"), nil)
    end,
  },

  ["a player who sits still is busted"] = {
    mode = "getaway",
    humans = true,
    run = function(t) t.equal(t.wait_for_finish(20).outcome, "Busted") end,
  },

  ["reaching the hideout after the last robbery wins"] = {
    mode = "getaway",
    humans = true,
    run = function(t, world)
      for _, stop in ipairs(world.map.zones) do
        t.wait(0.1)
        t.state().car:place({ x = stop.x, y = stop.y })
      end
      local result = t.wait_for_finish(1)
      t.equal({ result.outcome, result.robberies, #t.state().police }, { "Escaped", 4, 6 })
    end,
  },
}
