local tests = {}

-- Files are loaded, ids made whole and shapes built, so those are not as they were written.
local CHANGED = {
  extends = true,
  extras = true,
  model = true,
  parts = true,
  props = true,
  images = true,
  loop = true,
  music = true,
}

local function reads_back(t, read, written, path)
  if type(written) ~= "table" then return t.equal(read, written, path) end
  for key, value in pairs(written) do
    if not CHANGED[key] then reads_back(t, read[key], value, path .. "." .. key) end
  end
end

tests["every key reads back as it was written"] = {
  map = "yard",
  run = function(t, world)
    for name in ("full plain bike kart arcade boat puck hover walker"):gmatch("%l+") do
      reads_back(t, world:specs()["whole:" .. name], require("vehicles/" .. name), name)
    end
    reads_back(t, world:surface_at(-15, 25), require("surfaces/moss"), "moss")
    reads_back(t, world.map, require("maps/yard"), "yard")
  end,
}

tests["extending, patching and asking who did"] = function(t, world)
  local heir = world:specs()["whole:heir"]
  t.equal({ heir.mass, heir.motor.max_force, heir.motor.max_speed }, { 1000, 4000, 20 })
  t.ok(heir.parts["base:doors"] and not heir.parts["base:nitro"])
  t.equal(world:specs()["base:taxi"].mass, 2000)
  local steps = world:explain("vehicles", "base:taxi", "mass")
  t.equal(steps[#steps - 1], {
    how = "patched",
    value = 1900,
    id = "base:taxi",
    mod = "whole",
    file = "patches/heavier.lua",
    line = 3,
  })
  t.equal({ world:authors("vehicles", "whole:bike") }, { { "whole" }, false })
  t.equal({ mod_version("whole"), mod_version("absent") }, { "1.0.0" })
end

tests["every handling drives"] = {
  map = "yard",
  run = function(t, world)
    for name in ("full plain heir bike kart arcade boat hover walker"):gmatch("%l+") do
      local car = world:spawn({ vehicle = name, x = 0, y = name == "boat" and -60 or 0 })
      car.throttle = 1
      t.wait(2)
      t.ok(car.speed > 0.5, name)
      car:remove()
    end
  end,
}

tests["the ground is where the map says"] = {
  map = "yard",
  run = function(t, world)
    t.near(world:ground_at(0, 40), 2)
    t.near(world:ground_at(20, 40), 1)
    t.near(world:ground_at(40, 40), 0.25, 0.02)
    t.near(world:ground_at(-40, 40), 4)
    t.near(world:ground_at(-40, 40, 1), 0)
    t.near(select(2, world:ground_at(0, -60)), 3)
    local height, _, slope_x, slope_y = world:ground_at(10, 70)
    t.near(height + slope_x + slope_y, 2.2, 1e-4)
    local car = world:spawn({ vehicle = "plain", slot = 1 })
    t.near(car.x + car.y + car.heading, 15 + math.pi / 2, 1e-4)
  end,
}

tests["a Tiled map"] = {
  map = "tiles",
  run = function(t, world)
    t.near(world:ground_at(12, 0), 3)
    t.equal({ world.map.ground, world.map.zones[1].name }, { "base:sand", "home" })
    t.equal(world.map.custom.tiled.layers[1].objects[2].class, "zone")
  end,
}

local function nearest(step, ...) return step(...) end

for _, map in ipairs({ "ring", "snowy" }) do
  tests["a circuit from a CSV: " .. map] = {
    map = map,
    run = function(t, world)
      local circuit = world.circuit
      t.near(circuit.length, 120 * math.pi, 1)
      local x, y, heading = circuit:at(circuit.length / 4, 2)
      t.near(vec(x, y):distance(vec(58, 60)) + heading, math.pi / 2, 0.1)
      local right, left = circuit:widths(10)
      t.near(left - right, 2, 0.01)
      t.near(circuit:curvature(50), 1 / 60, 0.002)
      local distance, offset = circuit:locate(x, y, 1.25 * circuit.length)
      t.near(distance + offset, 1.25 * circuit.length + 2, 0.1)
      local first, second =
        world:spawn({ vehicle = "plain", slot = 1 }), world:spawn({ vehicle = "plain", slot = 2 })
      t.wait()
      t.ok(first.progress > second.progress and math.abs(first.offset) < 7)
      local other, metres, _, speed, length = nearest(circuit:ahead(second))
      t.equal({ other, speed }, { first, 0 })
      t.near(metres + length, first.progress - second.progress + first.spec.length, 0.01)
      t.equal((nearest(circuit:behind(first))), second)
    end,
  }
end

return tests
