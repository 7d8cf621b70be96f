local function on_road(world, distance, offset, vehicle)
  local x, y, heading = world.circuit:at(distance, offset)
  return world:spawn({ vehicle = vehicle or "base:taxi", x = x, y = y, heading = heading })
end

local function gaps(loop, state, first)
  local found = {}
  for car, gap in loop, state, first do
    found[#found + 1] = { car, math.floor(gap + 0.5) }
  end
  return found
end

return {
  ["motion gives what the fields do"] = function(t, world)
    local car = world:spawn({ vehicle = "base:taxi", x = 3, y = -4, z = 9, heading = 1, speed = 8 })
    car:twist(9000)
    t.wait(0.2)
    t.equal(
      { car:motion() },
      { car.x, car.y, car.heading, car.speed, car.vx, car.vy, car.yaw_rate, car.z }
    )
    assert(car.yaw_rate > 0 and car.z > 0)
  end,

  ["control sets and clamps four controls, or none"] = function(t, world)
    local car = world:spawn({ vehicle = "base:taxi" })
    local function controls() return { car.throttle, car.brake, car.steer, car.handbrake } end
    car:control(0.25, 2, -3, 0.5)
    t.equal(controls(), { 0.25, 1, -1, 0.5 })
    local ok, problem = pcall(car.control, car, 1, 0, 0 / 0)
    assert(not ok and problem:find("car.steer must be a finite number"))
    t.equal(controls(), { 0.25, 1, -1, 0.5 })
    car:control(-1, 0, 0.5)
    t.equal(controls(), { 0, 0, 0.5, 0 })
  end,

  ["a heading may be given in degrees, but not both ways"] = function(t, world)
    local car = world:spawn({ vehicle = "base:taxi", heading_deg = 90 })
    t.near(car.heading, math.pi / 2)
    car:place({ heading_deg = -45 })
    t.near(car.heading, -math.pi / 4)
    t.fails(function() car:place({ heading = 1, heading_deg = 1 }) end, "not both")
  end,

  ["a ray may pass through every car"] = {
    map = { walls = { { points = { { 30, -5 }, { 30, 5 } } } } },
    run = function(t, world)
      local car = world:spawn({ vehicle = "base:taxi", x = 10 })
      t.equal((select(2, world:ray(0, 0, 0, 50, false))), car)
      local distance, met = world:ray(0, 0, 0, 50, true)
      t.near(distance, 29.9, 0.01)
      t.equal(met, nil)
    end,
  },

  ["cars come in their order round the lap, across the line and after changes"] = {
    map = "base:larkfield",
    run = function(t, world)
      local circuit = world.circuit
      local lap = math.floor(circuit.length - 30 + 0.5) + 30
      local own = on_road(world, -10, 0)
      t.equal(gaps(circuit:ahead(own)), {})
      local far, near = on_road(world, 50, 0), on_road(world, 20, 2, "base:van")
      local back = on_road(world, -40, 0)
      t.equal(gaps(circuit:ahead(own)), { { near, 30 }, { far, 60 }, { back, lap - 30 } })
      t.equal(gaps(circuit:behind(own)), { { back, 30 }, { far, lap - 60 }, { near, lap - 30 } })
      for car, _, offset, speed, length, width in circuit:ahead(own) do
        t.equal({ offset, speed }, { car.offset, car.speed })
        t.between(length - car.spec.length, -1e-5, 1e-5)
        t.between(width - car.spec.width, -1e-5, 1e-5)
      end
      local x, y, heading = circuit:at(5)
      far:place({ x = x, y = y, heading = heading })
      t.equal(gaps(circuit:ahead(own))[1], { far, 15 })
      far:remove()
      t.equal(gaps(circuit:ahead(own)), { { near, 30 }, { back, lap - 30 } })
    end,
  },
}
