-- Putting a car back on the road, when its player asks, its driver has stuck or it has left the course.

local recovery = { binding = { "key:R", "key2:F", "pad:y" } }

local RESCUE_AFTER = 10 -- seconds without progress
local FETCH_AFTER = 2.5 -- seconds past a checkpoint that was missed

---At rest, on a clear spot no further round than it was.
---@param world camber.World
---@param car camber.Car
---@param progress number
local function put_back(world, car, progress)
  local circuit = world.circuit --[[@as camber.Circuit]]
  for attempt = 0, 29 do
    local distance = progress - 1 - attempt // 3 * 5
    local right, left = circuit:widths(distance)
    local x, y, heading =
      circuit:at(distance, (left - right) / 2 + ((attempt + 1) % 3 - 1) * (left + right) / 4)
    local near = world:cars_near(x, y, car.spec.length + 1)
    if #near == 0 or #near == 1 and near[1] == car then
      return car:place({ x = x, y = y, heading = heading })
    end
  end
end

---Once a tick, for a mode whose bindings have `recover`.
---@param world camber.World
---@param entrant base.Entrant
---@param dt number
---@return boolean # whether it was put back
function recovery.watch(world, entrant, dt)
  local player = entrant.car.player
  local asking = player ~= nil and world:actions(player).recover > 0
  -- People ask for themselves.
  local stranded = entrant.stalled % RESCUE_AFTER < dt
    and entrant.stalled > 2 * dt
    and (not player or not world.humans)
  local lost = (entrant.course.missed or 0) > FETCH_AFTER
  local wanted = stranded or lost or asking and not entrant.asking
  entrant.asking = asking
  if wanted then put_back(world, entrant.car, entrant.progress) end
  return wanted
end

return recovery
