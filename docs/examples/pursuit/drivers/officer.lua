-- Hunts a suspect through the streets, and brakes alongside to make the arrest.

local streets = require("lib/streets")

---@type camber.DriverDef
local driver = { name = "Officer", rate = 10, options = { suspect = false } }

function driver.start(state, _, _, options) state.suspect = options.suspect end

function driver.drive(state, car, world, dt)
  local suspect = state.suspect
  if not suspect then return end
  if car.actions.siren then car.actions.siren = 1 end
  streets.drive(state, car, world, suspect.position + suspect.velocity * 0.3, dt)
  if car.position:distance(suspect.position) < 6 then
    car.throttle, car.brake = 0, 0.5
  end
end

return driver
