local tests = {}

local SQUARE = { { 60, 0 }, { 60, 50 }, { 0, 50 }, { 0, 15 } }

local function hits_on(t, car)
  local count = 0
  for _, crash in ipairs(t.events("collision")) do
    count = count + ((crash.car == car or crash.other == car) and 1 or 0)
  end
  return count
end

tests["waypoints: any vehicle visits its points in order, and stops at the last"] = function(
  t,
  world
)
  for _, id in ipairs({ "taxi", "garbage_truck", "kart", "motorbike", "drifter" }) do
    local car = world:spawn({
      vehicle = id,
      driver = "waypoints",
      driver_options = { route = SQUARE, loop = false },
    })
    for _, point in ipairs(SQUARE) do
      t.wait_until(function() return car.position:distance(vec(point[1], point[2])) < 5 end, 15)
    end
    t.wait(3)
    t.equal(car.speed, 0, id)
    car:remove()
  end
end

tests["waypoints: on a straight it settles within 0.2 m, without sawing at the wheel"] = function(
  t,
  world
)
  for _, speed in ipairs({ 8, 30 }) do
    local options = { route = { { 3000, 0 } }, speed = speed }
    local car = world:spawn({
      vehicle = "taxi",
      heading = 0.5,
      driver = "waypoints",
      driver_options = options,
    })
    t.wait(12)
    t.wait(10, function()
      t.between(car.y, -0.2, 0.2)
      t.between(car.steer, -0.002, 0.002)
    end)
    car:remove()
  end
end

tests["waypoints: it lifts for a wall, backs off on opposite lock and finds a way round"] = {
  map = { walls = { { points = { { 50, -6 }, { 50, 4 } } } } },
  run = function(t, world)
    local options = { route = { { 100, 0 } }, loop = false }
    local car = world:spawn({ vehicle = "taxi", driver = "waypoints", driver_options = options })
    t.wait_until(function() return car.speed < -1 end, 15)
    local backing = car.steer
    t.wait_until(function() return car.x > 50 end, 30)
    t.ok(backing * car.y < 0)
    t.wait_until(function() return car.x > 95 end, 15)
    for _, crash in ipairs(t.events("collision")) do
      t.between(crash.speed, 0, 3)
    end
  end,
}

tests["waypoints: with no route it laps the circuit"] = {
  map = "larkfield",
  run = function(t, world)
    local car = world:spawn({ vehicle = "taxi", slot = 1, driver = "waypoints" })
    t.wait_until(function() return car.progress > world.circuit.length + 50 end, 150)
    t.equal(hits_on(t, car), 0)
  end,
}

tests["the chaser catches a car that is going round, from behind a wall"] = {
  map = { walls = { { points = { { -30, -10 }, { -30, 10 } } } } },
  run = function(t, world)
    local prey =
      world:spawn({ vehicle = "van", driver = "waypoints", driver_options = { route = SQUARE } })
    world:spawn({ vehicle = "cone", x = -60, y = 8 })
    local chaser = world:spawn({ vehicle = "taxi", x = -60, driver = "chaser" })
    t.wait_until(function() return hits_on(t, prey) > 0 end, 30)
    t.equal(hits_on(t, chaser), 1)
  end,
}

tests["with a gap the chaser follows, stops behind, and waits once its target is gone"] = function(
  t,
  world
)
  local options = { route = { { 300, 0 }, { 450, 90 } }, loop = false }
  local prey =
    world:spawn({ vehicle = "van", x = 40, driver = "waypoints", driver_options = options })
  local chaser = world:spawn({
    vehicle = "taxi",
    driver = "chaser",
    driver_options = { target = prey, gap = 8 },
  })
  for _, seconds in ipairs({ 20, 30 }) do
    t.wait(seconds)
    t.between(chaser.position:distance(prey.position) - chaser.spec.length, 6, 10)
  end
  prey:remove()
  t.wait(1)
  t.equal({ chaser.speed, hits_on(t, chaser) }, { 0, 0 })
end

return tests
