local afloat = require("base:lib/scenery/afloat")
local boarding = require("harbour:lib/boarding")
local climbing = require("harbour:lib/climbing")
local desert = require("base:lib/scenery/desert")
local hands = require("base:lib/hands")
local hero = require("harbour:lib/hero")
local hud = require("base:lib/hud")
local people = require("base:lib/scenery/people")
local plants = require("base:lib/scenery/plants")
local town = require("base:lib/scenery/town")
local trackside = require("base:lib/scenery/trackside")
local winter = require("base:lib/scenery/winter")

local tests = {}

tests["hands"] = function(t, world)
  local car, state = world:spawn({ vehicle = "full", speed = 30 }), {}
  t.near(hands.wheelbase(car.spec) + hands.cornering(car.spec), 2.6 + 0.99 * 9.81, 1e-6)
  hands.steer(car, 1)
  t.between(car.steer, 0.01, 0.5)
  hands.pedals(car, 0, 1)
  t.equal({ car.brake, car.reverse }, { 1, false })
  car.gear = 1
  hands.shift(car)
  hands.paddles(state, car, { gear_up = 1, gear_down = 0 })
  t.equal({ car.gear, hud.time(67.25) }, { 3, "1:07.25" })
end

local crowd = {}
people.add(crowd, 0, 0, 0, { seated = true, still = true, shirt = "red" })

local props = {}
for i, model in ipairs({
  afloat.float("red", 1),
  afloat.jetty(),
  afloat.dinghy("red", "white"),
  afloat.islet(5),
  afloat.reeds(),
  afloat.lilies(),
  desert.cactus(3),
  desert.butte(8, 3),
  desert.fence(),
  desert.bale(),
  desert.pickup("red"),
  desert.wind_pump(),
  crowd,
  people.crowd(4),
  plants.tree(2, "green"),
  plants.pine(6),
  plants.bush(1, "green", "pink"),
  plants.stones(1),
  town.block(10, 8, 3, "white"),
  town.shop(2, "white", "pink"),
  town.street_lamp(),
  town.barrier("white"),
  town.warning_barrier(),
  town.kiosk("red"),
  trackside.tyres("red"),
  trackside.rail(),
  trackside.flag("red"),
  trackside.grandstand("red"),
  trackside.garage("red"),
  trackside.hoarding("red", "white"),
  trackside.marshal_post(),
  trackside.gazebo("red"),
  trackside.camp("white", "green"),
  trackside.gantry_post(),
  trackside.gantry_span(),
  winter.pine(6),
  winter.bank("red"),
  winter.cabin("red"),
  winter.brazier(),
  winter.snowman(),
}) do
  props[i] = { model = model, at = { { x = 15 * i, y = 0 } } }
end

tests["scenery"] = {
  map = { props = props },
  run = function(t, world) t.equal(#world.map.props, 40) end,
}

tests["a player boards and leaves"] = {
  mode = "stroll",
  humans = true,
  run = function(t)
    local state = t.state()
    t.equal(hero.subject(state.own).spec.id, "harbour:person")
    for _, vehicle in ipairs({ "harbour:taxi", "harbour:person" }) do
      t.press(hero.binding[1])
      t.wait(0.1)
      t.release(hero.binding[1])
      t.wait(4)
      t.equal({ hero.subject(state.own).spec.id, hero.subject(state.own).player }, { vehicle, 1 })
    end
  end,
}

tests["anyone boards, leaves and climbs out"] = {
  map = "yard",
  run = function(t, world)
    local car = world:spawn({ vehicle = "harbour:taxi" })
    local who = boarding.traveller(world:spawn({ vehicle = "harbour:person", y = 2.5 }))
    t.equal(boarding.nearest(world, who.body), car)
    t.ok(boarding.get_in(world, who, car))
    t.wait_until(function() return boarding.tick(world, who, 1 / 60) == "aboard" end, 5)
    t.equal({ who.vehicle, who.body }, { car })
    t.ok(boarding.get_out(world, who, -1))
    t.wait_until(function() return boarding.tick(world, who, 1 / 60) == "on_foot" end, 5)
    local person, climb = who.body, nil
    t.ok(person.y < 0)
    person:place({ x = 0, y = -34, heading_deg = 90 })
    person.throttle = 1
    t.wait_until(function()
      climb = climbing.begin(world, person)
      return climb
    end, 20)
    t.wait_until(function() return climbing.tick(climb, person, 1 / 60) end, 5)
    t.ok(person.y > -30)
    hero.moor(world:spawn({ vehicle = "harbour:skiff", y = -60 }))
  end,
}

tests["the bundled drivers"] = {
  map = "ring",
  run = function(t, world)
    local leader = world:spawn({ vehicle = "base:taxi", slot = 1, driver = "base:parade" })
    local cars = { leader }
    for _, crew in ipairs({
      { "base:parade", { target = leader } },
      { "base:chaser", { target = leader, gap = 5, speed = 20 } },
      { "base:racer", { route = { { 20, 3 }, { 40, 15 } }, radius = 4, loop = false } },
    }) do
      cars[#cars + 1] = world:spawn({
        vehicle = "base:taxi",
        slot = #cars + 1,
        driver = crew[1],
        driver_options = crew[2],
      })
    end
    t.wait(4)
    for _, car in ipairs(cars) do
      t.ok(car.speed > 1, "car " .. car.id)
    end
  end,
}

return tests
