local bays = require("lib/bays")

local function hold(t, key, seconds)
  t.press(key)
  t.wait(seconds)
  t.release(key)
end

local function case(run) return { mode = "challenge", humans = true, run = run } end

return {
  ["the wheel stays where it is put"] = case(function(t)
    hold(t, "key:Left", 0.5)
    t.wait(2)
    t.near(t.state().car.steer, 0.6, 0.05)
  end),

  ["the car creeps in gear, and Park holds it"] = case(function(t)
    for key, speed in pairs({ ["key:D"] = 1.2, ["key:R"] = -1.2, ["key:Space"] = 0 }) do
      hold(t, key, 0.1)
      t.wait(3)
      t.near(t.state().car.speed, speed, 0.15, key)
    end
  end),

  ["a car that is over the line, or the wrong way round, is not parked"] = case(function(t)
    local bay, car = bays.list[1], t.state().car
    car:place({ x = bay.x, y = bay.y - 1.5, heading = bay.heading })
    t.wait(0.5)
    car:place({ x = bay.x, y = bay.y, heading = -bay.heading })
    t.wait(0.5)
    t.equal(t.state().scores, {})
  end),

  ["a bump costs points"] = case(function(t)
    local bay, car = bays.list[1], t.state().car
    car:place({ x = bay.x, y = bay.y + 0.8, heading = bay.heading, speed = 4 })
    t.wait_until(function() return t.state().bumps == 1 end, 1)
    car:place({ x = bay.x, y = bay.y })
    t.wait(0.5)
    t.near(t.state().scores[1], 85, 2)
  end),

  ["every bay can be parked in, the trailer's too"] = case(function(t)
    for _, bay in ipairs(bays.list) do
      t.wait_until(function() return t.state().bay.name == bay.name end, 3)
      local car = t.state().car
      local tow = bay.trailer and t.state().subject.spec.coupling_x - car.spec.hitch_x or 0
      car:place({ x = bay.x + tow * math.cos(bay.heading), y = bay.y, heading = bay.heading })
    end
    t.between(t.wait_for_finish(5).total, 390, 400)
  end),
}
