local tests = {}

tests["controls, motion and wheels"] = function(t, world)
  local car = world:spawn({
    vehicle = "full",
    x = 1,
    y = 2,
    z = 0,
    heading_deg = 90,
    speed = 10,
    color = "#ff0000",
  })
  t.equal(
    { car.exists, car.spec.id, car.wheel_count, car.parts, car.color },
    { true, "whole:full", 4, { ["whole:hop"] = true }, "#ff0000" }
  )
  t.near(car.step_height, 0.24, 1e-4)
  t.near(car.position:distance(vec(1, 2)) + car.velocity:distance(vec(0, 10)), 0, 1e-4)
  t.near(vec(car:to_world(3, 1)):distance(vec(0, 5)), 0, 1e-4)
  t.near(vec(car:to_local(0, 5)):distance(vec(3, 1)), 0, 1e-4)
  car:control(2, 0, 0.25, 0)
  car.gear = 2
  t.equal(
    { car.throttle, car.brake, car.steer, car.handbrake, car.reverse },
    { 1, 0, 0.25, 0, false }
  )
  t.wait(1)
  t.equal(
    { car:motion() },
    { car.x, car.y, car.heading, car.speed, car.vx, car.vy, car.yaw_rate, car.z }
  )
  t.near(car.steer_angle, math.rad(7.5), 1e-4)
  t.ok(car.yaw_rate > 0 and car.roll > 0 and car.pitch > 0 and car.rpm > 800 and car.gear == 2)
  t.near(car.vz + car.heave + car.depth + car.slide, 0, 0.05)
  local wheel = car:wheel(1)
  t.near(vec(wheel.x, wheel.y):distance(vec(car:to_world(1.3, 0.75))) + wheel.z, 0, 0.01)
  t.near(wheel.spin * 0.3, car.speed, 2)
  t.ok(wheel.steer_angle > 0 and wheel.slip_angle > 0 and wheel.slip_ratio > 0 and wheel.load > 0)
  t.ok(wheel.demand > 0 and wheel.force_ahead > 0 and wheel.force_left > 0)
  t.equal(wheel.surface.id, "base:asphalt")
  car:place({ x = 0, y = 0, z = 0, heading = 0, speed = 0 })
  t.equal({ car.x, car.speed, car.yaw_rate, car.throttle }, { 0, 0, 0, 1 })
  local id = car.id
  car:remove()
  t.equal({ car.exists, car.id }, { false, id })
  t.fails(function() return car.x end)
end

tests["forces, and what a mode may change"] = function(t, world)
  local puck = world:spawn({ vehicle = "puck" })
  puck:push(6000, 12000, 0, 0)
  puck:twist(60 * puck.spec.yaw_inertia)
  t.wait()
  t.near(puck.velocity:distance(vec(1, 2)), 0, 0.03)
  t.near(puck.yaw_rate, 1, 0.01)

  local car = world:spawn({ vehicle = "plain", y = 50 })
  car.mass, car.power_scale, car.grip_scale, car.throttle = 2000, 0.5, 2, 1
  car.occupied, car.lamps, car.silent, car.ghost = true, true, true, true
  t.wait(2)
  t.near(car.speed, 2, 0.15)
  t.equal({ car.occupied, car.lamps, car.silent, car.ghost }, { true, true, true, true })
  car:place({})
  car.locked = true
  t.wait(1)
  t.equal(car.speed, 0)
end

tests["parts and pieces"] = function(t, world)
  local car = world:spawn({ vehicle = "full" })
  t.equal({ car:show("flag", "up"), car:showing("flag"), car:show("none") }, { true, "up", false })
  car.actions.hop = 1
  t.wait_until(function() return car.airborne end, 1)
  car.actions.hop = 0
  t.wait(2)
  t.equal({ t.events("landing")[1].car, car.color }, { car, "#00ff00" })
  t.equal({ car:remove_part("hop"), car:remove_part("hop") }, { true, false })
  car:add_part("hop", { speed = 1 })
  t.ok(car.parts["whole:hop"])
end

tests["hitches, ropes and decks"] = function(t, world)
  local car = world:spawn({ vehicle = "full" })
  local trailer = world:spawn({ vehicle = "base:trailer", x = -8 })
  local load = world:spawn({ vehicle = "base:crate", carrier = car, x = -1 })
  car:hitch(trailer)
  t.wait()
  t.equal({ trailer.towed_by, load.carrier }, { car, car })
  car:release(trailer)
  t.equal(trailer.towed_by, nil)
  local towed = world:spawn({ vehicle = "plain", x = -10, y = 30 })
  local tug = world:spawn({ vehicle = "plain", y = 30 })
  towed:tie({ to = tug, x = -2, y = 0, at_x = 2, at_y = 0, length = 7 })
  tug.throttle = 1
  t.wait(4)
  t.near(tug.x - towed.x, 11, 0.2)
end

tests["rays, neighbours and impacts"] = {
  map = "yard",
  run = function(t, world)
    local car, other = world:spawn({ vehicle = "full" }), world:spawn({ vehicle = "full", x = 20 })
    t.equal({ world:cars(), world:cars_near(19, 0, 5) }, { { car, other }, { other } })
    local distance, hit, normal_x, normal_y = world:ray(0, 0, 0, 100, car, 0.5)
    t.near(distance + normal_x + normal_y, 16.8, 1e-3)
    t.equal(hit, other)
    t.near(world:ray(0, 0, 0, 100, true), 60, 0.11)
    t.near(car:ray(0, 100, 0.5), 15.6, 1e-3)
    car:place({ x = 15, speed = 10 })
    t.wait(0.5)
    local impact = t.events("collision")[1]
    t.ok(impact.car ~= impact.other and impact.other and impact.impulse > 0 and impact.z >= 0)
    t.near(impact.speed, 10, 0.5)
    t.near(impact.x + impact.y, 17.8, 1)
    world:spawn({ vehicle = "base:crate", y = -60, z = 2 })
    t.wait(1)
    t.equal(#t.events("splash"), 1)
  end,
}

return tests
