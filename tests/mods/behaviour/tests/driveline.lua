local lab = require("lib/lab")

local tests = {}

local function geared(gearbox, engine)
  gearbox.final_drive, gearbox.efficiency = 3.42, 0.7
  return {
    mass = 4000,
    drag = 0,
    rolling_resistance = 0,
    engine = engine or { curve = { { 0, 448 } }, limit_rpm = 6000 },
    gearbox = gearbox,
    axles = { { x = 1.4, wheel_radius = 0.34, drive = 0 }, { x = -1.4, wheel_radius = 0.34 } },
  }
end

tests["448 Nm through 2.66 x 3.42 at 70% on 0.34 m wheels is 8,391 N, and 4,400 rpm is 17.2 m/s"] = function(
  t,
  world
)
  local car =
    lab.car(t, world, geared({ ratios = { 2.66, 1.78 }, automatic = false }), { speed = 5 })
  t.near(car.spec.motor.max_force, 8391, 0.5)
  car.throttle = 1
  t.wait(1)
  local before = car.speed
  t.wait(1)
  -- The wheels' own inertia is 1% of the mass.
  lab.within(t, (car.speed - before) * 4000 * 1.01, 8391, 0.1)

  car:place({ speed = 17.22 })
  car.gear = 1
  t.wait()
  t.near(car.rpm, 4400, 2)
end

tests["the torque follows its curve, and stops at the rev limit"] = function(t, world)
  local spec = geared(
    { ratios = { 2.66 }, automatic = false },
    { curve = { { 2000, 200 }, { 4000, 400 }, { 6000, 300 } } }
  )
  local car = lab.car(t, world, spec)
  car.throttle = 1
  t.wait_until(function() return car.rpm > 5000 end)
  local before = car.speed
  t.wait()
  lab.within(t, (car.speed - before) * 60 * 4040, 8391 * 350 / 448, 0.5)
  t.wait(10)
  t.near(car.rpm, 6000, 1)
  lab.within(t, car.speed, 17.22 * 6000 / 4400, 0.2)
end

tests["an automatic changes up and down without hunting, and a manual never"] = function(t, world)
  local ratios = { 2.66, 1.78, 1.3, 1 }
  local car, manual =
    lab.car(t, world, geared({ ratios = ratios })),
    lab.car(t, world, geared({ ratios = ratios, automatic = false }))
  local gears = { 1 }
  local function note()
    if car.gear ~= gears[#gears] then gears[#gears + 1] = car.gear end
    t.between(car.rpm, 750, 6000)
  end
  car.throttle, manual.throttle = 1, 1
  t.wait(50, note)
  car.throttle, car.brake = 0, 0.3
  t.wait(25, note)
  t.equal(gears, { 1, 2, 3, 4, 3, 2, 1 })
  t.equal(manual.gear, 1)
  manual.gear = 9
  t.equal(manual.gear, 4)
end

tests["a change of gear cuts the drive for its time"] = function(t, world)
  local car = lab.car(
    t,
    world,
    geared({ ratios = { 2.66, 1.78 }, automatic = false, shift_seconds = 0.5 }),
    { speed = 10 }
  )
  car.throttle, car.gear = 1, 2
  t.wait(0.45)
  t.near(car.speed, 10, 0.01)
  t.wait(0.5)
  t.between(car.speed, 10.5, 10.7)
end

tests["an engine brakes off throttle, by its gear"] = function(t, world)
  local car = lab.car(
    t,
    world,
    geared({ ratios = { 2.66 } }, { curve = { { 0, 448 } }, limit_rpm = 6000, braking = 100 }),
    { speed = 20 }
  )
  t.wait(1)
  local per_metre = 2.66 * 3.42 / 0.34
  local rate = 100 * per_metre / (6000 * math.pi / 30 / per_metre) / 4040
  lab.within(t, math.log(20 / car.speed), rate, 2)
end

tests["a motor's run-down is exponential, and only off throttle"] = function(t, world)
  for _, handling in ipairs(lab.wheeled) do
    local spec = {
      handling = handling,
      drag = 0,
      rolling_resistance = 0,
      arcade = { damping = 0 },
      motor = { run_down = 0.1, max_force = 0 },
      pedals = { throttle_rate = 1e6 },
    }
    local off, on = lab.car(t, world, spec, { speed = 20 }), lab.car(t, world, spec, { speed = 20 })
    on.throttle = 1
    t.wait(5)
    lab.within(t, off.speed, 20 * math.exp(-0.5), 1, handling)
    lab.within(t, on.speed, 20, 0.01, handling)
  end
end

tests["any axles can be driven"] = function(t, world)
  for driven = 1, 3 do
    local axles = { { x = 2, drive = 0 }, { x = -0.5, drive = 0 }, { x = -1.5, drive = 0 } }
    axles[driven].drive = 1
    local car =
      lab.car(t, world, { axles = axles, traction_control = false, motor = { max_force = 1e5 } })
    car.throttle = 1
    t.wait(0.5)
    for wheel = 1, 6 do
      t.equal(car:wheel(wheel).slip_ratio > 1, (wheel + 1) // 2 == driven)
    end
  end
end

tests["downforce adds to the load, and so to the grip"] = function(t, world)
  local car = lab.car(
    t,
    world,
    { mass = 1000, downforce = 4, drag = 0, rolling_resistance = 0, brake_force = 1e5 },
    { speed = 50 }
  )
  t.wait()
  local load = 0
  for wheel = 1, 4 do
    load = load + car:wheel(wheel).load
  end
  lab.within(t, load, 9810 + 4 * 50 ^ 2, 0.1)
  car.brake = 1
  t.wait(0.2)
  t.between((50 - car.speed) / 0.2, 1.8 * lab.g, 2.02 * lab.g)
end

return tests
