local function on_clock(run) return { mode = "clock", run = run } end

return {
  ["one rings once, on the first tick that is not early, with a copy of its data"] = on_clock(
    function(t, world)
      local data = { n = 1 }
      world:after(0.5, "ring", data)
      world:after(0.51, "ring", "late")
      world:after(0, "ring", "soonest")
      data.n = 2
      t.wait(2)
      t.equal(t.state().rung, { { 1, "soonest" }, { 30, { n = 1 } }, { 31, "late" } })
    end
  ),

  ["one that repeats does not drift"] = on_clock(function(t, world)
    world:every(0.025, "ring")
    t.wait(10)
    t.equal(#t.state().rung, 400)
    t.equal(t.state().rung[400][1], 600)
  end),

  ["one can be cancelled, even by another in the same tick"] = on_clock(function(t, world)
    world:after(1, "hush")
    world:every(0.5, "ring")
    t.wait(3)
    t.equal(t.state().rung, { { 30 } })
    t.equal(world:cancel("ring"), false)
  end),

  ["a script's are its own, and end with it"] = on_clock(function(t, world)
    local car = world:spawn({ vehicle = "base:taxi", driver = "ticker" })
    t.equal(world:cancel("ring"), false)
    t.wait(1.05)
    car:set_driver()
    t.wait(1)
    t.equal({ #t.events("ticked"), #t.state().rung }, { 10, 0 })
  end),

  ["a function or a time that is no number is refused"] = on_clock(function(t, world)
    t.fails(function() world:after(1, print) end, "takes the name of a function in `on`")
    t.fails(function() world:after(0 / 0, "ring") end, "finite")
  end),
}
