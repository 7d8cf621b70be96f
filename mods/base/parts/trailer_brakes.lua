-- Brakes with whatever tows it, which lights its lamps too. Unhitched, it parks.

local part = { name = "Trailer brakes" }

---@param car camber.Car
function part.tick(_, car)
  local leader = car.towed_by
  if leader then
    car.brake, car.reverse = leader.locked and 1 or leader.brake, leader.reverse
    car.handbrake = 0
  else
    car.brake, car.handbrake, car.reverse = 0, 1, false
  end
end

return part
