local tests = {}

tests["drivers, events and zones"] = {
  map = "yard",
  seed = 7,
  run = function(t, world)
    local other = world:spawn({ vehicle = "puck", y = -15 })
    local car = world:spawn({
      vehicle = "plain",
      driver = "steady",
      driver_options = { speed = 5, leader = other },
    })
    world:add_zone({ name = "added", x = 15, y = 0, radius = 2 })
    t.wait_until(function() return world:cars_in("added")[1] == car end, 10)
    t.near(car.speed, 5, 0.3)
    t.equal(t.events("whole:hired"), { { car = car, leader = other } })
    t.near(t.events("whole:drove")[3], 0.05, 1e-6)
    t.ok(world:remove_zone("added"))
    world:emit("faster", 3)
    t.wait_until(function() return t.events("leave")[1] end, 10)
    t.equal(t.events("enter"), { { zone = "added", car = car }, { zone = "round", car = car } })
    t.near(car.speed, 8, 0.3)
    car:set_driver(
      "base:waypoints",
      { route = world.map.routes.there, speed = 5, radius = 4, loop = false }
    )
    other:remove()
    car:set_driver()
  end,
}

tests["players, and their mappings"] = {
  humans = true,
  players = 1,
  input = "whole:simple",
  vehicle = "whole:plain",
  run = function(t, world)
    t.equal({ world.humans, world.players, world.vehicle }, { true, 1, "whole:plain" })
    local car = world:spawn({ player = 1, input = "simple" })
    t.press("key:Up", 1, 1)
    t.press("pad:leftx", -0.5)
    t.wait(0.1)
    t.equal({ car.player, car.throttle, car.steer }, { 1, 0.5, 0.5 })
    local other = world:spawn({ vehicle = "bike", y = 20 })
    other:set_player(1, "simple")
    t.wait(0.1)
    t.equal({ other.player, other.throttle, car.player }, { 1, 0.5 })
    t.release("key:Up", 1)
    t.wait(0.1)
    t.equal(other.throttle, 0)
  end,
}

tests["a mode, its options and its storage"] = {
  mode = "show",
  options = { seconds = 1 },
  run = function(t, world)
    t.equal(t.state().options.units, "km/h")
    t.near(world.circuit.length, 528, 3)
    t.equal(t.wait_for_finish(5), { title = "Over", seconds = 1, runs = 1 })
  end,
}

tests["timers"] = {
  mode = "clock",
  run = function(t, world)
    local ticks = 0
    t.wait(2, function() ticks = ticks + 1 end)
    t.equal({ t.state().rings, world.time, ticks }, { { 30, 60, 90 }, 2, 120 })
  end,
}

tests["the sky"] = function(t, world)
  t.equal({ world.daylight, world.grip }, { 1, 1 })
  world.hour, world.rain, world.snow = 0, 1, 0
  t.wait()
  t.equal(world.daylight, 0)
  t.between(world.grip, 0.5, 0.9)
  world:camera({ x = 0, y = 0 })
  t.near(world:spawn({ vehicle = t.vehicle({ mass = 700 }) }).mass, 700)
end

local calls = {}
local square = cache(function(n)
  calls[#calls + 1] = n
  return { n * n }
end)

tests["maths, vecs, easing and the cache"] = function(t)
  t.ok(square(3) == square(3) and square(3)[1] == 9 and #calls == 1)
  t.equal({ math.clamp(5, 0, 1), math.lerp(2, 4, 0.25), ease.toward(0, 5, 2) }, { 1, 2.5, 2 })
  t.near(math.rise(0.5, 2), 0.268941, 1e-6)
  t.near(math.fall(0.25, 0), 0.75)
  t.near(math.wrap_angle(1.5 * math.pi), -0.5 * math.pi)
  t.near(ease.damp(1, 0, 2, 0.5), math.exp(-1))
  t.between(math.random(3), 1, 3)
  local v = vec(3, 4)
  t.equal({ v:length(), v:dot(vec(1, 1)), v:cross(vec(0, 1)), v:unpack() }, { 5, 7, 3, 3, 4 })
  t.ok(-v + v * 2 - v / 1 == vec(0, 0) and v:lerp(vec(5, 6), 0.5) == vec(4, 5))
  t.near(v:unit():rotate(-v:angle()):distance(vec(1, 0)), 0)
  for name, quarter in pairs({
    linear = 0.25,
    in_quad = 0.0625,
    out_quad = 0.4375,
    in_out_quad = 0.125,
    in_cubic = 0.0156,
    out_cubic = 0.5781,
    in_out_cubic = 0.0625,
    in_sine = 0.0761,
    out_sine = 0.3827,
    in_out_sine = 0.1464,
    in_back = -0.0641,
    out_back = 0.8174,
    in_out_back = -0.0438,
    in_elastic = -0.0028,
    out_elastic = 0.8674,
    in_out_elastic = 0,
  }) do
    t.near(ease[name](0.25), quarter, 1e-4, name)
  end
  local order = {}
  for key in pairs({ b = 1, a = 1, [2] = 1, [1] = 1, [true] = 1 }) do
    order[#order + 1] = key
  end
  t.equal(order, { 1, 2, "a", "b", true })
  t.ok(coroutine.wrap(utf8.len)("é") == 1 and ("x"):rep(2) == "xx" and type(print) == "function")
end

return tests
