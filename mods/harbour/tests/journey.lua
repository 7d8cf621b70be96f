local plan = require("lib/town/plan")
local testing = require("lib/testing")

local tests = {}

tests["a day out, by the player's controls alone"] = testing.in_town(function(t, _, own)
  local parked = t.state().parked
  local truck, bike, boat = parked.garbage_truck, parked.motorbike, parked.skiff
  testing.walk(t, own, vec(-4, -13))
  testing.walk(t, own, vec(-17, -13.5))
  testing.board(t, own)
  t.equal({ own.vehicle, truck.player }, { truck, 1 })
  testing.drive(t, truck, vec(-40, -11), 9, 3)
  t.ok(truck.speed > 7, "at speed")
  testing.tap(t, "key:Return")
  t.wait_until(function() return own.body end, 0.3)
  t.ok(own.body.airborne and own.body.speed > 6, "leaps")
  t.wait_until(function() return truck.speed < 0.1 end, 30)

  t.press("key:Right Shift")
  testing.walk(t, own, vec(-3, -13))
  testing.board(t, own)
  t.equal(own.vehicle, bike)
  testing.drive(t, bike, vec(11, -12), 5, 3)
  testing.stop(t, bike)
  testing.leave(t, own)

  testing.walk(t, own, vec(12, -17))
  testing.walk(t, own, vec(13, -39))
  t.release("key:Right Shift")
  t.near(own.body.z, plan.PIER.height, 0.01, "on the pier")
  testing.board(t, own)
  t.equal(own.vehicle, boat)
  testing.drive(t, boat, vec(30, -40), 3, 4)
  testing.drive(t, boat, vec(26, -58), 3, 4)
  local speed = boat.speed
  testing.leave(t, own)
  t.equal(own.body.carrier, boat)
  t.between(boat.speed, 0.8 * speed, speed, "it slows by drag alone")
  t.wait(8)
  testing.walk(t, own, function() return vec(boat:to_world(2.2, 0)) end)
  t.equal(own.body.carrier, boat)
  local pitch = 0
  t.wait(8, function() pitch = pitch + boat.pitch end)
  t.ok(pitch < 0, "down by the bow")

  testing.push(t, vec(1, 0):rotate(boat.heading))
  testing.tap(t, "key:Space")
  t.wait_until(function() return own.body.z < -1.3 end, 3)
  t.ok(#t.events("splash") > 0 and not own.body.carrier)
  t.press("key:Right Shift")
  testing.walk(t, own, vec(18, -62))
  testing.walk(t, own, vec(12.6, -50))
  testing.push(t, vec(0, 1))
  t.wait_until(function() return own.body:showing("body") == "ladder_1" end, 5)
  t.wait_until(function() return not own.climb end, 4)
  t.wait(0.5)
  t.near(own.body.z, plan.PIER.height, 0.01, "back on the pier")
end)

return tests
