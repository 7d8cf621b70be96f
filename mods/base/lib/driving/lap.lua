-- Laps a circuit: on the racing line where the road is free, and beside it where it is not.

local helm = require("lib/driving/helm")
local line = require("lib/driving/line")
local traffic = require("lib/driving/traffic")

local lap = {}

local abs, clamp, max, min = math.abs, math.clamp, math.max, math.min

local EDGE_MARGIN = 0.45 -- metres between the car's side and the road's edge
local MIDDLE = 1e3 -- a margin so wide that the line is the middle of the road
local STEERING_LAG, PEDAL_LAG = 0.14, 0.16 -- seconds
local OFF_LINE = 3 -- metres off the line at which it goes no faster than down the middle
local OFF_ROAD_SPEED = 0.75
local WEATHER_STEPS = 20

---@class base.Lap
---@field path base.Line
---@field effort number
---@field weather? number the grip that the speeds were planned for
---@field speeds? number[]
---@field middle_speeds? number[]
---@field low number the lane that it is keeping to, easing toward the free part of the road
---@field high number

---Plans its speeds afresh whenever the weather has changed the grip by a step.
---@param state base.Lap
---@param car camber.Car
---@param world camber.World
local function mind_the_weather(state, car, world)
  local weather = math.floor(world.grip * WEATHER_STEPS) / WEATHER_STEPS
  if weather == state.weather then return end
  local effort = state.effort * (car.wheels > 0 and weather or 1)
  state.weather, state.speeds = weather, line.speeds(world, state.path, car.spec, effort)
  state.middle_speeds = line.speeds(world, line.find(world.circuit, MIDDLE), car.spec, effort)
end

---@param car camber.Car
---@param world camber.World
---@param effort number the share of its grip that it dares to use
---@return base.Lap
function lap.new(car, world, effort)
  -- Margins are rounded up so that cars of about one width share a line.
  local path = line.find(world.circuit, math.ceil(car.spec.width) / 2 + EDGE_MARGIN)
  local state = { path = path, effort = effort, low = car.offset, high = car.offset }
  mind_the_weather(state, car, world)
  return state
end

---Moves one side of the lane toward where it should be. It never lags further out than the car.
---@param bound number
---@param wanted number
---@param offset number
---@param step number
---@return number
local function ease(bound, wanted, offset, step)
  bound = max(bound, min(wanted, offset))
  return clamp(wanted, bound - step, bound + step)
end

---@param state base.Lap
---@param car camber.Car
---@param world camber.World
---@param feel base.Feel
---@param dt number
---@param keep_to? number an offset to hold in place of the racing line; it then queues, and does not pass
---@return base.Aim
function lap.aim(state, car, world, feel, dt, keep_to)
  mind_the_weather(state, car, world)
  local circuit, path = assert(world.circuit), state.path
  local here, offset, speed = car.progress, car.offset, max(car.speed, 0)
  local there, soon = here + helm.reach(feel, speed), here + PEDAL_LAG * speed
  local line_here, line_there = line.at(path, path.offset, here), line.at(path, path.offset, there)
  local low, high = line.at(path, path.low, there), line.at(path, path.high, there)
  local pace, pace_soon = line.at(path, state.speeds, here), line.at(path, state.speeds, soon + 1)
  local slowing = max(pace * pace - pace_soon * pace_soon, 0) / (2 * (soon + 1 - here))

  local room = { low = low, high = high, speed = math.huge }
  traffic.narrow(room, car, world, feel, line_there, not keep_to and pace or nil)
  local step = traffic.lane_change(speed) * dt
  state.low = room.low > low and ease(state.low, room.low, offset, step)
    or max(state.low - step, low - OFF_LINE)
  state.high = room.high < high and -ease(-state.high, -room.high, -offset, step)
    or min(state.high + step, high + OFF_LINE)
  local target = clamp(clamp(keep_to or line_there, low, high), state.low, state.high)
  target = clamp(target, min(low, room.low), max(high, room.high))

  -- Pursuit alone cuts corners. Adding what it would get wrong from the ideal place cancels that.
  local from_x, from_y, heading = circuit:at(here, line_here)
  local to_x, to_y = circuit:at(there, line_there)
  local slope = (line.at(path, path.offset, here + 1) - line.at(path, path.offset, here - 1)) / 2
  local ideal = heading + math.atan(slope, 1 - line_here * circuit:curvature(here))
  local bend = line.at(path, path.curvature, here + (STEERING_LAG + feel.lag / 2) * speed)
    - helm.arc(ideal, to_x - from_x, to_y - from_y)

  local astray = min(max(abs(target - line_there), abs(offset - line_here) - 0.5) / OFF_LINE, 1)
  pace = pace + astray * min(line.at(path, state.middle_speeds, here) - pace, 0)
  local right, left = circuit:widths(here)
  if offset > left + 0.5 or offset < -right - 0.5 then pace = OFF_ROAD_SPEED * min(pace, 30) end

  local x, y = circuit:at(there, target)
  return {
    x = x,
    y = y,
    bend = bend,
    speed = min(pace, room.speed),
    pace = pace,
    slowing = slowing,
  }
end

---The line ahead: red where it is already too fast, and green where it is not.
---@param state base.Lap
---@param car camber.Car
---@param world camber.World
---@param ui camber.Ui
function lap.draw(state, car, world, ui)
  local circuit, path, last = assert(world.circuit), state.path, nil
  for distance = car.progress // 3 * 3 + 3, car.progress + 60, 3 do
    local x, y = circuit:at(distance, line.at(path, path.offset, distance))
    local too_fast = line.at(path, state.speeds, distance) < car.speed
    if last then ui:path({ last, { x, y } }, too_fast and "#ff5a4e" or "#a4f06c") end
    last = { x, y }
  end
end

return lap
