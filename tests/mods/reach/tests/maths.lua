return {
  ["vecs add, scale, turn and compare"] = function(t)
    local a, b = vec(3, 4), vec(-1, 2)
    t.equal(
      { a + b, a - b, 2 * a, a * 2, a / 2, -a },
      { vec(2, 6), vec(4, 2), vec(6, 8), vec(6, 8), vec(1.5, 2), vec(-3, -4) }
    )
    t.equal(
      { a:length(), a:dot(b), a:cross(b), a:distance(vec(3, 0)), a:unpack() },
      { 5, 5, 10, 4, 3, 4 }
    )
    t.equal(
      { a:lerp(b, 0.5), math.lerp(a, b, 0.5), vec(0, 0):unit() },
      { vec(1, 3), vec(1, 3), vec(0, 0) }
    )
    t.near(a:rotate(math.pi / 2):distance(vec(-4, 3)), 0, 1e-12)
    t.near(vec(0, -2):angle(), -math.pi / 2)
    t.near(a:unit().x, 0.6)
    t.fails(function() a.x = 1 end, "never changes")
    t.fails(function() return a + 1 end, "vec expected")
  end,

  ["a vec stands for a point, and a car has two"] = function(t, world)
    world:add_zone({ name = "z", points = { vec(0, 0), vec(9, 0), vec(0, 9) } })
    local car = world:spawn({ vehicle = "base:taxi", x = 1, y = 2, speed = 3 })
    t.equal({ car.position, car.velocity }, { vec(1, 2), vec(3, 0) })
    t.wait()
    t.equal(world:cars_in("z"), { car })
  end,

  ["every curve runs from 0 to 1 with no jump, and is level outside"] = function(t)
    for name, curve in pairs(ease) do
      if name ~= "damp" and name ~= "toward" then
        t.equal({ curve(-1), curve(0), curve(1), curve(2) }, { 0, 0, 1, 1 }, name)
        for step = 1, 1000 do
          t.near(curve(step / 1000), curve((step - 1) / 1000), 0.02, name)
        end
      end
    end
    t.equal(
      { ease.in_quad(0.5), ease.out_quad(0.5), ease.in_out_cubic(0.25) },
      { 0.25, 0.75, 0.0625 }
    )
  end,

  ["damping does not depend on the step"] = function(t)
    t.near(ease.damp(ease.damp(10, 2, 3, 0.1), 2, 3, 0.1), ease.damp(10, 2, 3, 0.2))
    t.equal({ ease.toward(0, 5, 2), ease.toward(0, -1, 2) }, { 2, -1 })
    t.near(math.wrap_angle(3 * math.pi / 2), -math.pi / 2)
  end,

  ["the tyres' forces add up to what turns and slows the car"] = function(t, world)
    for _, steer in ipairs({ 0.1, 1 }) do
      local car = world:spawn({
        vehicle = t.vehicle({ drag = 0, rolling_resistance = 0 }),
        y = 200 * steer,
        speed = 15,
      })
      car.steer = steer
      t.wait(1.5)
      local before, sum = car.velocity, vec(0, 0)
      t.wait()
      for number = 1, 4 do
        local wheel = car:wheel(number)
        sum = sum + vec(wheel.force_ahead, wheel.force_left):rotate(car.heading + wheel.steer_angle)
      end
      local needed = (car.velocity - before) * 60 * car.mass
      t.near(sum:distance(needed), 0, 0.03 * needed:length())
    end
  end,
}
