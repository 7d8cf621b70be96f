local plan = require("lib/town/plan")
local testing = require("lib/testing")
local in_town = testing.in_town

local tests = {}

local SEA, STREET = vec(60, -60), vec(-100, 52)

local function pace(t, person)
  t.wait(1)
  local from = person.position
  t.wait(1)
  return person.position:distance(from)
end

tests["P1: they walk, run, crouch and jump, and mount a kerb but not a house"] = in_town(
  function(t, _, own)
    local person = own.body
    person:place({ x = STREET.x, y = STREET.y })
    t.press("key:Right")
    t.near(pace(t, person), 2.31, 0.02)
    t.press("key:Right Shift")
    t.near(pace(t, person), 5.5, 0.02)
    t.equal(#testing.poses(t, person, "body", 0.39) >= 4, true)
    t.press("key2:C")
    t.near(pace(t, person), 1.1, 0.02)
    t.ok(person:showing("body"):find("creep"))
    t.release("key2:C")
    t.release("key:Right")
    t.press("key:Space")
    local highest = 0
    t.wait(2, function() highest = math.max(highest, person.z) end)
    t.near(highest, 0.85, 0.08)
    t.equal({ person.z, #t.events("landing") }, { 0, 1 })
    t.press("key:Up")
    t.wait(4)
    t.near(person.z, plan.KERB, 1e-3)
    t.near(person.y, STREET.y + 9.1 - 0.25, 0.03)
  end
)

tests["P2: one press walks to the door, opens it, climbs in by steps and shuts it"] = in_town(
  function(t, _, own)
    local taxi, person = t.state().parked.taxi, own.body
    person:place({ x = taxi.x + 4, y = taxi.y + 0.5 })
    testing.tap(t, "key:Return")
    local story, places = {}, {}
    t.wait_until(function()
      local scene = ("%s %s"):format(
        own.body and "out" or "in",
        taxi:showing("left_door") or "shut"
      )
      if scene ~= story[#story] then story[#story + 1] = scene end
      local y = own.stage == "climb" and own.seconds > 0 and ("%.2f"):format(person.y)
      if y and y ~= places[#places] then places[#places + 1] = y end
      return own.stage == "aboard"
    end, 3)
    t.equal(story, { "out shut", "out ajar", "out open", "in open", "in ajar", "in shut" })
    t.equal({ #places, taxi.player, taxi.occupied }, { 3, 1, true })
  end
)

tests["P3: a moving vehicle can be boarded, and its driver is put out"] = in_town(
  function(t, world, own)
    local van = world:spawn({
      vehicle = "van",
      x = STREET.x - 14,
      y = STREET.y - plan.LANE,
      speed = 9,
      driver = "traffic",
    })
    own.body:place({ x = STREET.x, y = STREET.y - 6.2 })
    t.wait_until(function() return van.x > STREET.x - 2 end, 4)
    local before = #world:cars()
    testing.board(t, own)
    t.ok(van.player == 1 and van.speed > 4)
    t.equal(#world:cars(), before)
  end
)

tests["P3: a blocked door means the other, and with both blocked they stay in"] = in_town(
  function(t, world, own)
    local taxi = t.state().parked.taxi
    own.body:place({ x = taxi.x, y = taxi.y + 3 })
    testing.board(t, own)
    taxi:place({ x = STREET.x, y = STREET.y + 7.9, z = plan.KERB })
    local van = world:spawn({ vehicle = "van", x = STREET.x, y = STREET.y + 5.6 })
    testing.tap(t, "key:Return")
    t.wait(1)
    t.equal(own.stage, "aboard")
    van:remove()
    testing.leave(t, own)
    t.ok(own.body.y < taxi.y - 1 and not own.body.ghost)
  end
)

local function abandon(t, own, least)
  local taxi = t.state().parked.taxi
  own.body:place({ x = taxi.x, y = taxi.y + 3 })
  testing.board(t, own)
  taxi:place({ x = -125, y = 52, heading = 0, speed = 14 })
  testing.tap(t, "key:Return")
  t.wait(0.5)
  t.between(taxi.speed, least, 14)
  t.wait_until(function() return taxi.speed < 0.05 end, 30)
  return taxi.x + 125
end

tests["P4: what is left at speed coasts down"] = in_town(
  function(t, _, own) t.between(abandon(t, own, 12), 35, 90) end
)

tests["P4: but brakes rather than hit anyone"] = in_town(function(t, world, own)
  local other = world:spawn({ vehicle = "docker", x = -103, y = 52.3 })
  t.between(abandon(t, own, 5), 5, 19.5)
  t.equal(other.position, vec(-103, 52.3))
end)

local function pool(depth)
  return {
    water = {
      { depth = depth, swell = 0, points = { { -50, -50 }, { 50, -50 }, { 50, 50 }, { -50, 50 } } },
    },
  }
end

for depth, share in pairs({ [0.4] = 2 / 3, [0.8] = 0.5, [3] = 0.402 }) do
  tests[("P5: in %g m of water, the pace is %.0f%%"):format(depth, 100 * share)] = {
    map = pool(depth),
    run = function(t, world)
      local person = world:spawn({ vehicle = "person", x = 0, y = 0 })
      person.throttle = 1
      t.near(pace(t, person) / 5.5, share, 0.01)
      t.near(person.z, -math.min(depth, 1.19), 0.01)
    end,
  }
end

tests["P5: the surface is not solid, and out of depth they tread water or swim"] = in_town(
  function(t, _, own)
    local person, lowest = own.body, 0
    person:place({ x = SEA.x, y = SEA.y, z = 2 })
    t.wait(6, function() lowest = math.min(lowest, person.z) end)
    t.between(lowest, -4, -1.8)
    t.near(person.z + person.spec.height, 0.5, 0.05, "only the head shows")
    t.ok(person:showing("body"):find("tread") and not person.airborne)
    t.press("key:Left")
    t.wait(0.5)
    t.ok(#testing.poses(t, person, "body", 2) >= 4 and person:showing("body"):find("swim"))
  end
)

tests["P6: a dive goes 1.3 m down, for 4 s at most, with a splash each way"] = in_town(
  function(t, world, own)
    local person = own.body
    person:place({ x = SEA.x, y = SEA.y })
    t.wait(1)
    local afloat, began = person.z, world.time
    t.press("key2:C")
    t.wait(2.5)
    t.near(afloat - person.z, 1.3, 0.03)
    t.wait_until(function() return #t.events("plunge") == 2 end, 3)
    t.between(world.time - began, 3.5, 4)
    t.wait(4)
    t.near(person.z, afloat, 0.05)
    t.equal(#t.events("plunge"), 2)
  end
)

tests["P7: a ledge is climbed in four frames; then they dry in 40 s, and leave 12 prints"] = in_town(
  function(t, _, own)
    local person, dry = own.body, own.body.color
    person:place({ x = 25, y = plan.SHORE - 2 })
    t.press("key:Up")
    t.wait_until(function() return own.climb end, 4)
    t.equal(testing.poses(t, person, "body", 0.75), { "climb_1", "climb_2", "climb_3", "climb_4" })
    t.wait(0.2)
    t.near(person.z, plan.QUAY, 1e-3)
    t.press("key:Right")
    local wet = person.color
    t.wait(20)
    t.ok(wet < person.color and person.color < dry)
    t.wait(18)
    t.ok(person.color < dry)
    t.wait(2)
    t.equal({ person.color, #t.events("footprint") }, { dry, 12 })
  end
)

tests["P7: the pier is too high but for its ladder"] = in_town(function(t, _, own)
  own.body:place({ x = 6, y = -30 })
  t.press("key:Right")
  t.wait(14, function() t.ok(not own.climb) end)
  t.ok(own.body.x > 15 and own.body.z < -1, "swims under it")
end)

tests["the pond shelves from wading to swimming, and is walked out of"] = in_town(
  function(t, _, own)
    local lowest = 0
    own.body:place({ x = -50, y = 78 })
    t.press("key:Right")
    t.press("key:Right Shift")
    t.wait_until(function()
      lowest = math.min(lowest, own.body.z)
      t.ok(not own.climb)
      return own.body.x > -16
    end, 30)
    t.near(lowest, -1.19, 0.2)
    t.near(own.body.z, 0, 1e-3)
  end
)

return tests
