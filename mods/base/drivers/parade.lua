-- The slowing-down lap: falls in behind another car at the side of the road, out of the way of those
-- still racing.

local lap = require("lib/driving/lap")
local pilot = require("lib/driving/pilot")

local EFFORT = 0.7
local LEADING_SPEED = 3 -- m/s
local GAP = 2.2 -- metres, nose to tail
local GENTLE_BRAKING = 9 -- m/s2
local SIDE_OF_THE_ROAD = -100 -- as far right as it may go

local driver = {
  name = "Parade",
  rate = 30,
  options = { target = false }, -- the car to follow, if it does not lead
}

---@param state table
---@param car camber.Car
---@param world camber.World
---@param options table
function driver.start(state, car, world, options)
  if not world.circuit then error("base:parade needs a map with a circuit") end
  state.pilot, state.lap, state.target = pilot.new(car), lap.new(car, world, EFFORT), options.target
end

---@param car camber.Car
---@param after camber.Car|false
---@param length number of the lap
---@return number
local function wanted_speed(car, after, length)
  if not after or not after.exists then return LEADING_SPEED end
  local gap = (after.progress - car.progress + length / 4) % length - length / 4
  local spare = gap - (car.spec.length + after.spec.length) / 2 - GAP
  return math.max(
    LEADING_SPEED + math.min(spare, math.sqrt(GENTLE_BRAKING * math.abs(spare))),
    LEADING_SPEED / 2
  )
end

---@param state table
---@param car camber.Car
---@param world camber.World
---@param dt number
function driver.drive(state, car, world, dt)
  local aim = lap.aim(state.lap, car, world, state.pilot.feel, dt, SIDE_OF_THE_ROAD)
  aim.speed = math.min(aim.speed, wanted_speed(car, state.target, world.circuit.length))
  pilot.drive(state.pilot, car, world, aim, dt)
  car.brake = math.min(car.brake, 0.6)
end

return driver
