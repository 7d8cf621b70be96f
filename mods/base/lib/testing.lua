-- What the tests of this mod share.

local testing = {}

---Takes a car along the centre line by hand, a metre a tick.
---@param t camber.Tester
---@param world camber.World
---@param car camber.Car
---@param to number
---@param offset? number
function testing.carry(t, world, car, to, offset)
  local step = to > car.progress and 1 or -1
  for distance = car.progress, to, step do
    local x, y, heading = assert(world.circuit):at(distance, offset)
    car:place({ x = x, y = y, heading = heading })
    t.wait()
  end
end

return testing
