local lab = require("lib/lab")

local tests = {}

local ARCADE = { handling = "arcade" }

---Leaves it moving at this velocity, in its own axes.
local function throw(t, car, ahead, left)
  car:place({ x = 0, y = 0, heading = 0, speed = ahead })
  car:push(0, left * car.mass * 60)
  t.wait()
end

tests["linear drag sets the top speed"] = function(t, world)
  local car = lab.car(
    t,
    world,
    { handling = "arcade", mass = 1000, motor = { max_force = 8000 }, arcade = { damping = 0.4 } }
  )
  car.throttle = 1
  t.wait(2.5)
  lab.within(t, car.speed, 20 * (1 - math.exp(-1)), 0.5)
  t.wait(30)
  lab.within(t, car.speed, 20, 0.2)
end

tests["braking acts against the velocity, not along the nose"] = function(t, world)
  local car = lab.car(t, world, {
    handling = "arcade",
    brake_force = 6000,
    mass = 1000,
    arcade = { grip_rate = 0.01, damping = 0 },
  })
  throw(t, car, 10, 10)
  car.brake = 1
  t.wait(1)
  lab.within(t, car.vx, 10 - 6 / math.sqrt(2), 1.5)
  lab.within(t, car.vy, car.vx, 1.5)
end

tests["friction is felt only near rest"] = function(t, world)
  local spec = { handling = "arcade", arcade = { damping = 0 } }
  local fast, slow =
    lab.car(t, world, spec, { speed = 2.5 }), lab.car(t, world, spec, { speed = 1 })
  t.wait(2)
  t.equal({ fast.speed, slow.speed }, { 2.5, 0 })
end

tests["the steering's gain is small at a crawl and falls again at speed"] = function(t, world)
  local function yaw_rate(speed)
    local car = lab.car(t, world, ARCADE, { speed = speed })
    car.steer = 0.2
    lab.cruise(t, car, speed, 5)
    car.steer = 0
    local rate = car.yaw_rate
    t.wait(1.5)
    t.near(car.yaw_rate, 0, 1e-3)
    return rate
  end
  local crawl, middling, fast = yaw_rate(1), yaw_rate(10), yaw_rate(30)
  t.between(crawl / middling, 0.1, 0.2)
  t.between(fast / middling, 0.3, 0.6)
end

tests["a hit spins it faster than it can steer"] = function(t, world)
  local car = lab.car(t, world, ARCADE, { x = 0, y = 0 })
  lab.car(
    t,
    world,
    { mass = 3000, length = 4, width = 1 },
    { x = 1.9, y = -5, heading = math.pi / 2, speed = 25 }
  )
  local yaw = lab.range()
  t.wait(1, function() yaw.see(car.yaw_rate) end)
  t.between(yaw.high, 5, 30)
  t.between(car.heading, 0.8, 3)
end

local PLAIN = { grip_rate = 3, damping = 0, slide_loss = 0, speed_loss = 0 }

local function decay_rate(t, car)
  throw(t, car, 20, 2)
  local before = car.vy
  t.wait(0.25)
  return math.log(before / car.vy) / 0.25
end

tests["sideways speed decays at the grip's rate"] = function(t, world)
  lab.within(t, decay_rate(t, lab.car(t, world, { handling = "arcade", arcade = PLAIN })), 3, 0.1)
  lab.within(
    t,
    decay_rate(t, lab.car(t, world, { handling = "arcade", arcade = PLAIN, grip = 1.5 })),
    4.5,
    0.1
  )
end

tests["grip drops with slide, speed, brake and handbrake"] = function(t, world)
  local function rate(losses, pedal)
    local keys =
      { grip_rate = 3, damping = 0, slide_loss = 0, speed_loss = 0, slide_distance = 0.01 }
    for key, value in pairs(losses) do
      keys[key] = value
    end
    local car = lab.car(t, world, {
      handling = "arcade",
      arcade = keys,
      brake_force = 0,
      handbrake_force = 0,
      motor = { max_speed = 40 },
    })
    if pedal then car[pedal] = 1 end
    return decay_rate(t, car)
  end
  lab.within(t, rate({ slide_loss = 0.5 }), 1.5, 1)
  lab.within(t, rate({ speed_loss = 0.4 }), 3 * (1 - 0.4 * 20 / 40), 1)
  lab.within(t, rate({ brake_loss = 0.2 }, "brake"), 2.4, 1)
  lab.within(t, rate({ handbrake_loss = 0.7 }, "handbrake"), 0.9, 1)
end

tests["gentle turns hold, hard ones let go, and straightening recovers"] = function(t, world)
  for _, spec in ipairs({ ARCADE, "base:drifter" }) do
    local car, slide = lab.car(t, world, spec, { speed = 22 }), lab.range()
    car.steer = 0.3
    lab.cruise(t, car, 22, 5, function() t.equal(car.slide, 0) end)
    t.between(car.speed * car.yaw_rate / lab.g, 0.5, 1)
    t.between(lab.slip_deg(car), 0, 4)

    car.steer = 1
    lab.cruise(t, car, 22, 3, function() slide.see(car.slide) end)
    t.equal(slide.high, 1)
    t.between(lab.slip_deg(car), 15, 50)

    car.steer = 0
    lab.cruise(t, car, 22, 2)
    t.equal(car.slide, 0)
    t.between(lab.slip_deg(car), 0, 0.5)
  end
end

tests["slide gathers sideways speed, and drains faster the straighter it runs"] = function(t, world)
  local keys = { grip_rate = 0.01, damping = 0, slide_distance = 10, slide_drain = 0.1 }
  local function drain(ahead)
    local car = lab.car(t, world, { handling = "arcade", arcade = keys })
    throw(t, car, ahead, 3)
    local slide, y = car.slide, car.y
    t.wait(1)
    return (car.y - y) / 10 - (car.slide - slide)
  end
  t.between(drain(40), 0.08, 0.1)
  t.near(drain(4), 0.03, 0.002)
end

local STRIPS = { "asphalt", "wet", "grass", "snow" }
local strips = {}
for i, surface in ipairs(STRIPS) do
  strips[i] = { surface = "base:" .. surface, points = lab.square(400, 1000 * i, 0) }
end

tests["each surface scales grip, friction and drag"] = {
  map = { areas = strips },
  run = function(t, world)
    for i, name in ipairs(STRIPS) do
      local car, surface =
        lab.car(t, world, { handling = "arcade", arcade = PLAIN }), world:surface_at(1000 * i, 0)
      car:place({ x = 1000 * i, speed = 20 })
      car:push(0, 2 * car.mass * 60)
      t.wait()
      local speed, slip = car.vx, car.vy / car.vx
      t.wait(0.25)
      lab.within(t, math.log(slip / (car.vy / car.vx)) / 0.25, 3 * surface.grip, 0.5, name)
      local loss = surface.damping * (speed + car.vx) / 2 + surface.rolling_resistance * lab.g
      t.near((speed - car.vx) / 0.25, loss, 0.01, name)
      t.ok(
        name == "asphalt"
          or surface.grip < 1 and surface.damping > 0 and surface.rolling_resistance > 0,
        name
      )
    end
  end,
}

tests["the response curves"] = function(t)
  for _, k in ipairs({ -800, -4, -1e-7, 0, 1e-3, 2, 800 }) do
    t.near(math.rise(0, k), 0)
    t.near(math.rise(1, k), 1)
    t.near(math.fall(0.3, k), 1 - math.rise(0.3, k))
  end
  t.equal(math.rise(0.3, 0), 0.3)
  t.near(math.rise(0.5, 2), (math.exp(1) - 1) / (math.exp(2) - 1))
  t.near(math.rise(0.25, -4), (math.exp(-1) - 1) / (math.exp(-4) - 1))
end

return tests
