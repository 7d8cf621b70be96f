-- Visits each of the map's zones in turn. It stands in for the player in `camber sim`.

local streets = require("lib/streets")

---@type camber.DriverDef
local driver = { name = "Robber", rate = 10, on = {} }

function driver.start(state, _, world) state.stop = world.map.zones[1] end

function driver.on.next_stop(state, _, world, event) state.stop = world.map.zones[event.number] end

function driver.drive(state, car, world, dt)
  if state.stop then streets.drive(state, car, world, vec(state.stop.x, state.stop.y), dt) end
end

return driver
