local lab = require("lib/lab")

local tests = {}

local function puck(parts)
  return {
    handling = "body",
    mass = 100,
    yaw_inertia = 50,
    drag = 0,
    rolling_resistance = 0,
    parts = parts,
  }
end

tests["a push acts in the car's axes, for one tick"] = function(t, world)
  local body = lab.car(t, world, puck(), { heading = math.pi / 2 })
  body:push(600, 0)
  body:push(0, 1200)
  t.wait(1)
  t.near(body.vy, 0.1, 1e-6)
  t.near(body.vx, -0.2, 1e-6)
  t.equal(body.yaw_rate, 0)
  body:push(0, 300, 2, 0)
  body:twist(-150)
  t.wait(1)
  t.near(body.yaw_rate, (600 - 150) / 50 / 60, 1e-6)
end

tests["a push moves every kind of vehicle by its mass"] = function(t, world)
  for _, handling in ipairs(lab.wheeled) do
    local car = lab.car(t, world, {
      handling = handling,
      mass = 1000,
      drag = 0,
      rolling_resistance = 0,
      arcade = { damping = 0, rest_friction = 0 },
    })
    t.wait(2, function() car:push(3000, 0) end)
    lab.within(t, car.speed, 6, 2, handling)
  end
end

tests["lift beyond its weight takes it off the ground"] = function(t, world)
  local light, lifted = lab.car(t, world, puck()), lab.car(t, world, puck())
  t.wait(1, function()
    light:lift(900)
    lifted:lift(981 + 400)
  end)
  t.equal({ light.z, lifted.airborne }, { 0, true })
  lab.within(t, lifted.z, 2, 8)
  t.wait(3)
  t.equal(lifted.z, 0)
end

tests["a part has its options and its rate, and may push other bodies"] = function(t, world)
  local own = lab.car(t, world, puck({ probe = { does = "push", force = 300 } }))
  t.wait(1)
  t.equal(#t.events("probe"), 20)
  t.near(t.events("probe")[5].dt, 0.05)
  t.near(own.vx, 1, 1e-5)
  own:remove_part("probe")
  lab.car(t, world, puck({ probe = { does = "push_others", force = -300 } }))
  t.wait(1)
  t.near(own.vx, 0, 1e-5)
  t.equal(own.parts, {})
end

tests["actions are set by a driver, and reach the part in the same tick"] = function(t, world)
  local car = world:spawn({ vehicle = t.vehicle({ parts = { probe = {} } }), driver = "steady" })
  t.equal({ car.actions.fire, car.actions.aim, car.actions.boost }, { 0, 0, nil })
  t.wait(0.1)
  t.equal(t.events("probe")[1].fire, 0.5)
  car.actions.aim = 7
  t.equal(car.actions.aim, 1)
  t.fails(function() car.actions.fyre = 1 end, "did you mean 'fire'?")
end

tests["actions are set by a player's keys"] = {
  humans = true,
  run = function(t, world)
    local spec = t.vehicle({ parts = { probe = {}, ["base:nitro"] = { force = 5000 } } })
    local car, other =
      world:spawn({ vehicle = spec, player = 1 }), world:spawn({ vehicle = spec, y = 9 })
    t.press("key:Left Shift")
    t.wait(1)
    t.equal(
      { car.actions.boost, car.actions.fire, other.actions.boost, other.speed },
      { 1, 0, 0, 0 }
    )
    t.between(car.speed, 3.8, 4.2)
    other:set_player(1)
    t.wait(0.1)
    t.equal(
      { other.actions.boost, car.actions.boost, car.occupied, other.occupied, other.player },
      { 1, 0, false, true, 1 }
    )
  end,
}

tests["a part hears its own car's collisions"] = function(t, world)
  lab.car(t, world, puck(), { x = 0, speed = 5 })
  lab.car(t, world, puck({ probe = {} }), { x = 3 })
  lab.car(t, world, puck({ probe = {} }), { x = 3, y = 20 })
  t.wait(1)
  t.equal(t.events("felt"), { true })
end

tests["a part can change its own car, and no other"] = function(t, world)
  local plain = lab.car(t, world, {})
  local car = lab.car(t, world, { parts = { probe = { does = "upgrade" } } })
  lab.car(t, world, { parts = { probe = { does = "trespass" } } })
  t.wait(0.2)
  t.equal(
    { car.mass, car.power_scale, car.grip_scale, car.color, car.throttle },
    { 2000, 2, 0.5, "#102030", 0.25 }
  )
  t.equal(car.parts, { ["base:nitro"] = true, ["behaviour:probe"] = true })
  t.equal({ #t.events("refused")[1], plain.mass, car.spec.mass }, { 6, 1200, 1200 })
end

tests["power, grip and mass change one car while it runs"] = function(t, world)
  for _, handling in ipairs(lab.wheeled) do
    local spec = t.vehicle({
      handling = handling,
      mass = 1000,
      drag = 0,
      rolling_resistance = 0,
      arcade = { damping = 0 },
      motor = { max_force = 1000, power = 1e6 },
      pedals = { throttle_rate = 1e6 },
      brake_force = 9000,
    })
    local cars = {}
    for i = 1, 4 do
      cars[i] = lab.car(t, world, spec, { speed = 20 })
      cars[i].throttle = 1
    end
    cars[2].power_scale, cars[3].mass, cars[4].grip_scale = 2, 4000, 0.25
    cars[4].throttle, cars[4].brake = 0, 1
    t.wait(2)
    for i, gain in ipairs({ 2, 4, 0.5 }) do
      lab.within(t, cars[i].speed - 20, gain, 2.5, handling)
    end
    t.between(20 - cars[4].speed, 4, 5, handling)
    t.fails(function() cars[1].mass = 0 end, "car.mass must be 0.1 to")
  end
end

return tests
