local lab = require("lib/lab")

local tests = {}

local RATE = 0.4 -- rad/s of steering

---The linear single-track model, in steps small enough to be exact. Gives yaw rates a tick apart.
local function reference(c, speed, steer, ticks)
  local slip, yaw_rate, rates, h = 0, 0, {}, 1 / 60 / 200
  for step = 1, 200 * ticks do
    local front = c.front
      * (math.min(RATE * (step - 0.5) * h, steer) - slip - c.a * yaw_rate / speed)
    local rear = c.rear * (c.b * yaw_rate / speed - slip)
    slip, yaw_rate =
      slip + h * ((front + rear) / (c.mass * speed) - yaw_rate),
      yaw_rate + h * (c.a * front - c.b * rear) / c.inertia
    rates[(step + 199) // 200] = yaw_rate
  end
  return rates, slip
end

local CARS = {
  {
    mass = 1480,
    inertia = 2470,
    a = 1.15,
    b = 1.32,
    height = 0.75,
    track = 1.56,
    front = 170e3,
    rear = 148e3,
    speeds = { 10, 20, 30 },
  },
  {
    mass = 1000,
    inertia = 1100,
    a = 0.9,
    b = 1.5,
    height = 0.5,
    track = 1.4,
    front = 135e3,
    rear = 80e3,
    speeds = { 10, 30 },
  },
  {
    mass = 9000,
    inertia = 4e4,
    a = 2.6,
    b = 1.6,
    height = 1.2,
    track = 2,
    front = 230e3,
    rear = 450e3,
    speeds = { 8, 20 },
  },
  {
    mass = 3.7,
    inertia = 0.047,
    a = 0.16,
    b = 0.17,
    height = 0.074,
    track = 0.25,
    front = 94,
    rear = 101,
    speeds = { 4, 10 },
    hardest = 2, -- m/s2; its soft tyres slip too far beyond that for small angles to hold,
  },
}

tests["a step of steering matches the linear single-track model, from a model car to a truck"] = function(
  t,
  world
)
  for _, c in ipairs(CARS) do
    local spec = t.vehicle({
      mass = c.mass,
      yaw_inertia = c.inertia,
      cg_height = c.height,
      grip = 1.05,
      drag = 0,
      rolling_resistance = 0,
      axles = {
        { x = c.a, track = c.track, cornering_stiffness = c.front },
        { x = -c.b, track = c.track, cornering_stiffness = c.rear },
      },
      steering = { lock_deg = 30, rate_deg = math.deg(RATE) },
    })
    for _, speed in ipairs(c.speeds) do
      for _, sideways in ipairs({ 0.4, c.hardest or 3.8 }) do
        local understeer = c.mass / (c.a + c.b) * (c.b / c.front - c.a / c.rear)
        local steer = sideways * ((c.a + c.b) / speed ^ 2 + understeer)
        local rates, slip = reference(c, speed, steer, 240)
        local car, tick = lab.car(t, world, spec, { speed = speed }), 0
        local what = ("%s kg at %s m/s and %s m/s2"):format(c.mass, speed, sideways)
        car.steer = steer / math.rad(30)
        t.wait(4, function()
          tick, car.throttle = tick + 1, 5 * (speed - lab.pace(car))
          t.near(car.yaw_rate, rates[tick], 0.05 * rates[240], what)
        end)
        lab.within(t, car.yaw_rate, rates[240], 3, what)
        t.near(math.deg(math.atan(lab.sideways(car), car.speed)), math.deg(slip), 0.1, what)
        car:remove()
      end
    end
  end
end

tests["a tyre's stiffness follows its load, and is the spec's at rest"] = function(t, world)
  local car = lab.car(t, world, {
    mass = 1200,
    cg_height = 1.2,
    drag = 0,
    rolling_resistance = 0,
    axles = { { x = 1.3, drive = 0, cornering_stiffness = 120e3 }, { x = -1.3, drive = 1 } },
  }, { speed = 20 })
  car.steer = 0.03
  lab.cruise(t, car, 20, 4)
  t.ok(car:wheel(2).load > 1.5 * car:wheel(1).load)
  for number = 1, 2 do
    local wheel = car:wheel(number)
    lab.within(t, wheel.force_left / wheel.slip_angle, 120e3 * wheel.load / (600 * lab.g), 2)
  end
end

return tests
