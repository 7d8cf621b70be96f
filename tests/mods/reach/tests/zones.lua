local function names(t, event)
  local found = {}
  for i, data in ipairs(t.events(event)) do
    found[i] = data.zone
  end
  return found
end

return {
  ["a car enters and leaves each shape where its centre crosses"] = {
    map = {
      zones = {
        { name = "circle", x = 20, y = 0, radius = 5 },
        { name = "gate", x = 40, y = 0, length = 30, width = 4, heading_deg = 90 },
        {
          name = "hook",
          points = { { 60, -5 }, { 80, -5 }, { 80, 5 }, { 75, 5 }, { 75, -1 }, { 60, -1 } },
        },
      },
    },
    run = function(t, world)
      local car = world:spawn({ vehicle = "base:taxi", speed = 15 })
      for i, edges in ipairs({ { 15, 25 }, { 38, 42 }, { 75, 80 } }) do
        t.wait_until(function() return t.events("enter")[i] end)
        t.between(car.x, edges[1], edges[1] + 0.26)
        t.equal(world:cars_in(t.events("enter")[i].zone), { car })
        t.wait_until(function() return t.events("leave")[i] end)
        t.between(car.x, edges[2], edges[2] + 0.26)
      end
      t.equal(names(t, "enter"), { "circle", "gate", "hook" })
      t.equal(t.events("leave")[1], { zone = "circle", car = car })
    end,
  },

  ["a thin one is not missed at speed, nor set off by a car that is placed beyond it"] = function(
    t,
    world
  )
    world:add_zone({ name = "line", x = 50.3, y = 0, length = 0.05, width = 20 })
    local placed = world:spawn({ vehicle = "base:taxi", y = 5 })
    local fast = world:spawn({ vehicle = "base:coupe", speed = 70 })
    t.wait(0.2)
    placed:place({ x = 52 })
    t.wait(2)
    t.equal(t.events("enter"), { { zone = "line", car = fast } })
    t.equal(#t.events("leave"), 1)
  end,

  ["one on a bridge leaves out what passes under it"] = {
    map = {
      bridges = { { x = 0, y = 0, length = 20, width = 20, height = 4 } },
      zones = {
        { name = "top", x = 0, y = 0, radius = 9, z = 4 },
        { name = "under", x = 0, y = 0, radius = 9, height = 2 },
      },
    },
    run = function(t, world)
      local above = world:spawn({ vehicle = "base:taxi" })
      local below = world:spawn({ vehicle = "base:taxi", z = 0 })
      t.wait()
      t.equal({ world:cars_in("top"), world:cars_in("under") }, { { above }, { below } })
    end,
  },

  ["a map's can be removed, and a wrong name or shape is explained"] = {
    map = { zones = { { name = "pit", x = 0, y = 0, radius = 9 } } },
    run = function(t, world)
      t.fails(function() world:cars_in("pet") end, "did you mean 'pit'?")
      t.fails(function() world:add_zone({ name = "x", x = 1, y = 1 }) end, "needs `points`")
      t.equal({ world:remove_zone("pit"), world:remove_zone("pit") }, { true, false })
      world:spawn({ vehicle = "base:taxi" })
      t.wait(0.1)
      t.equal(t.events("enter"), {})
    end,
  },
}
