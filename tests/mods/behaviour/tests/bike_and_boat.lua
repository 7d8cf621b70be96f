local lab = require("lib/lab")

local tests = {}

tests["a bike leans into a turn by atan(v^2 / gR), up to 28 degrees"] = function(t, world)
  for _, steer in ipairs({ 0.03, -0.08, 0.6, -0.6 }) do
    local bike, lean = lab.car(t, world, { handling = "bike" }, { speed = 12 }), lab.range()
    bike.steer = steer
    lab.cruise(t, bike, 12, 8, function() lean.see(math.abs(math.deg(bike.roll))) end)
    local wanted = -math.deg(math.atan(lab.pace(bike) * bike.yaw_rate / lab.g))
    t.near(math.deg(bike.roll), math.clamp(wanted, -28, 28), 0.1)
    t.between(lean.high, 3, 28.0001)
    t.equal({ bike.wheel_count, math.abs(steer) < 0.5 }, { 2, math.abs(wanted) < 28 })
  end
end

tests["at rest a bike leans on its rider's foot, or further on its stand"] = function(t, world)
  local parked, ridden = lab.car(t, world, "base:motorbike"), lab.car(t, world, "base:motorbike")
  ridden.occupied = true
  t.wait(3)
  t.near(math.deg(parked.roll), -14, 0.01)
  t.near(math.deg(ridden.roll), -7, 0.01)
  lab.cruise(t, ridden, 5, 3)
  t.equal(ridden.roll, 0)
end

local function afloat(run, swell) return { map = lab.sea(swell), run = run } end

tests["the skiff is 6.3 m, and falls from 2.87 m/s to 1.94 in 2 s"] = afloat(function(t, world)
  local skiff = lab.car(t, world, "base:skiff", { speed = 2.87 })
  t.wait(2)
  t.equal({ skiff.spec.length, skiff.z }, { 6.3, 0 })
  t.near(skiff.speed, 1.94, 0.005)
end)

tests["no throttle, no turn"] = afloat(function(t, world)
  local skiff = lab.car(t, world, "base:skiff", { speed = 6 })
  skiff.steer = 1
  t.wait(5)
  t.equal({ skiff.heading, skiff.y }, { 0, 0 })
end)

tests["from rest at full helm it spins in about its own length, the bow moving least"] = afloat(
  function(t, world)
    local skiff, across, along = lab.car(t, world, "base:skiff"), lab.range(), lab.range()
    local paths, turned = { [3.15] = 0, [0] = 0, [-3.15] = 0 }, 0
    skiff.steer, skiff.throttle = 1, 1
    t.wait_until(function()
      for x, path in pairs(paths) do
        paths[x] = path
          + math.sqrt(skiff.speed ^ 2 + (lab.sideways(skiff) + x * skiff.yaw_rate) ^ 2) / 60
      end
      along.see(skiff.x)
      across.see(skiff.y)
      turned = turned + skiff.yaw_rate / 60
      return turned > 2 * math.pi
    end, 15)
    t.between(math.max(along.high - along.low, across.high - across.low), 0.6 * 6.3, 1.2 * 6.3)
    t.ok(
      paths[3.15] < paths[0] and paths[0] < paths[-3.15],
      ("%.1f %.1f %.1f"):format(paths[3.15], paths[0], paths[-3.15])
    )
  end
)

tests["it slips on turn-in, yaws on after the helm, and then runs straight, even at top speed"] = afloat(
  function(t, world)
    for _, spec in ipairs({
      "base:skiff",
      {
        handling = "boat",
        boat = { keel = 1, yaw_damping = 0 },
        motor = { max_force = 4000, power = 2e5 },
      },
    }) do
      local boat = lab.car(t, world, spec)
      boat.throttle = 1
      t.wait(30)
      boat.steer = 0.7
      t.wait(1.5)
      t.ok(lab.sideways(boat) < -0.3 and boat.yaw_rate > 0.1)
      boat.steer = 0
      t.wait_until(function() return boat.steer_angle == 0 end)
      local heading = boat.heading
      t.wait(12)
      t.ok(boat.heading > heading + 0.05)
      t.near(boat.yaw_rate, 0, 1e-3)
      t.near(lab.sideways(boat), 0, 0.01)
      boat:remove()
    end
  end
)

tests["waves heave, pitch and roll it gently, and push it a little"] = afloat(function(t, world)
  local skiff, z, pitch, roll =
    lab.car(t, world, "base:skiff"), lab.range(), lab.range(), lab.range()
  local crossings, last = 0, 0
  t.wait(60, function()
    z.see(skiff.z)
    pitch.see(math.deg(skiff.pitch))
    roll.see(math.deg(skiff.roll))
    crossings, last = crossings + (last * skiff.z < 0 and 1 or 0), skiff.z
  end)
  t.between(z.high, 0.03, 0.08)
  t.between(z.low, -0.08, -0.03)
  t.between(pitch.high, 0.3, 2)
  t.between(roll.high, 0.5, 3)
  t.near(2 * 60 / crossings, 2.65, 0.1, "the longer waves' period")
  t.between(math.sqrt(skiff.x ^ 2 + skiff.y ^ 2), 0.001, 1)
end, 0.08)

local PERSON = {
  handling = "body",
  shape = "round",
  mass = 80,
  length = 0.5,
  height = 1.7,
  rolling_resistance = 0.5,
  bounce = 0,
}

tests["a passenger trims the hull where it stands"] = afloat(function(t, world)
  local skiff = lab.car(t, world, "base:skiff", { x = 0, heading = 1 })
  local person = lab.car(t, world, PERSON, { carrier = skiff, x = 2, y = 0.5 })
  t.wait(6)
  t.between(skiff.z, -0.12, -0.03)
  t.between(math.deg(skiff.pitch), -4, -0.5, "bow down")
  t.between(math.deg(skiff.roll), -6, -0.5, "port side down")
  t.near(person.z, skiff.z + skiff.spec.deck.height + 2 * skiff.pitch + 0.5 * skiff.roll, 1e-6)
  person:remove()
  t.wait(6)
  t.equal({ skiff.z, skiff.pitch, skiff.roll, skiff.x }, { 0, 0, 0, 0 })
end)

tests["a passenger moves in the boat's frame, and never changes its speed"] = afloat(
  function(t, world)
    local laden, empty =
      lab.car(t, world, "base:skiff", { y = 0 }), lab.car(t, world, "base:skiff", { y = 500 })
    local person = lab.car(t, world, PERSON, { carrier = laden, x = -2, y = 0 })
    for _, boat in ipairs({ laden, empty }) do
      boat.throttle, boat.steer = 1, 0.2
    end
    t.wait(8)
    local ahead, left = laden:to_local(person.x, person.y)
    t.near(ahead, -2, 1e-6)
    t.near(left, 0, 1e-6)
    laden.throttle, empty.throttle = 0, 0
    t.wait(1, function() person:push(80 * (0.5 * lab.g + 3), 0) end)
    t.wait(2)
    t.near(laden:to_local(person.x, person.y), -2 + 1.5 + 9 / (2 * 0.5 * lab.g), 0.05)
    t.equal({ laden.speed, laden.yaw_rate, person.carrier }, { empty.speed, empty.yaw_rate, laden })
    t.equal(t.events("collision"), {})
  end
)

tests["what falls into a boat lands aboard and rocks it, and what goes over the side sinks"] = afloat(
  function(t, world)
    local skiff = lab.car(t, world, "base:skiff", { x = 0 })
    local person, z = lab.car(t, world, PERSON, { x = 1, z = 3 }), lab.range()
    t.wait(5, function() z.see(skiff.z) end)
    t.equal({ person.carrier, t.events("landing")[1].other, skiff.x }, { skiff, skiff, 0 })
    t.ok(z.low < 1.3 * skiff.z)
    t.wait(1, function() person:push(0, 800) end)
    t.wait(6)
    t.equal({ person.carrier, person.z, #t.events("splash") }, { nil, -5, 1 })
  end
)

local POOL = {
  water = {
    { points = lab.square(30), depth = 2, swell = 0 },
    { points = lab.square(30, 0, 60), depth = 2, swell = 0 },
  },
}

tests["a boat is kept in by the banks, but passes where two waters meet"] = {
  map = POOL,
  run = function(t, world)
    local east, north =
      lab.car(t, world, "base:skiff", { x = 10, speed = 60 }),
      lab.car(t, world, "base:skiff", { x = -10, heading = math.pi / 2 })
    east.throttle, north.throttle = 1, 1
    t.near(east:ray(0, 100), 20 - 3.15, 1e-6)
    t.wait(30)
    t.near(east.x, 30 - 3.15, 0.01)
    t.near(north.y, 90 - 3.15, 0.01)
  end,
}

tests["a boat is stuck on land, and a hovercraft crosses land and water alike"] = {
  map = POOL,
  run = function(t, world)
    local beached, craft =
      lab.car(t, world, "base:skiff", { y = -100 }),
      lab.car(t, world, "base:hovercraft", { x = -60 })
    local dry = lab.car(t, world, "base:hovercraft", { x = -60, y = -200 })
    beached.throttle, craft.throttle, dry.throttle = 1, 1, 1
    t.wait(8, function() t.equal(craft.z, 0) end)
    t.equal({ beached.x, craft.x }, { 0, dry.x })
    t.ok(craft.x > 40)
    craft.steer = 1
    t.wait(1.5)
    t.ok(craft.yaw_rate > 0.5 and lab.slip_deg(craft) > 25)
  end,
}

return tests
