-- A race over a number of laps, from the back of the grid.

local hud = require("lib/race/hud")
local speedometer = require("lib/speedometer")
local timing = require("lib/race/timing")

local COUNTDOWN = 3 -- seconds
local RESCUE_AFTER = 10 -- seconds without progress before a driver's car is put back on the road
local RETIRE_AFTER = 25 -- and before anyone is given up on, once there is a winner
local LINGER = 8 -- the most seconds that the last car home is given to join the parade
local JOINED = 12 -- metres behind the car in front
local IN_SHOT = 4 -- cars of the parade on each side of the last picture's middle
local SKILL_SPREAD = 0.2

local RIVAL_CARS = { "comet", "taxi", "mule" }
local RIVAL_COLORS =
  { "teal", "yellow", "blue", "white", "orange", "green", "purple", "pink", "grey" }
-- Each goes by the name of a bird.
local RIVAL_NAMES = {
  "Swift",
  "Merlin",
  "Kite",
  "Wren",
  "Heron",
  "Rook",
  "Finch",
  "Plover",
  "Teal",
  "Shrike",
  "Lark",
  "Tern",
}

local mode = {
  name = "Race",
  description = "First over the line wins.",
  map = "larkfield",
  needs_circuit = true,
  vehicle = "comet",
  players = { min = 1, max = 4 },
  bindings = { recover = { "key:R", "pad:y" } },
  options = {
    laps = { default = 3, min = 1, max = 200, whole = true, label = "Laps" },
    opponents = { default = 7, min = 0, max = 999, whole = true, label = "Opponents" },
    skill = { default = 0.5, min = 0, max = 1, label = "Their skill" },
    units = speedometer.units,
  },
}

---@param list string[]
---@param number integer
---@return string
local function nth(list, number) return list[(number - 1) % #list + 1] end

---The fastest start at the front.
---@param world camber.World
---@param slot integer
---@param options table
---@return base.Entrant
local function enter_rival(world, slot, options)
  local standing = 0.5 - (slot - math.random()) / options.opponents
  local car = world:spawn({
    vehicle = nth(world.map.vehicles or RIVAL_CARS, slot),
    color = nth(RIVAL_COLORS, slot),
    slot = slot,
    driver = "racer",
    driver_options = { skill = math.clamp(options.skill + SKILL_SPREAD * standing, 0, 1) },
  })
  local round = (slot - 1) // #RIVAL_NAMES
  return timing.enter(car, nth(RIVAL_NAMES, slot) .. (round > 0 and " " .. round + 1 or ""))
end

---@param state table
---@param world camber.World
---@param options table
function mode.start(state, world, options)
  state.laps, state.clock, state.entrants = options.laps, -COUNTDOWN, {}
  state.players, state.asking, state.parade, state.units = {}, {}, {}, options.units
  for slot = 1, options.opponents do
    state.entrants[slot] = enter_rival(world, slot, options)
  end
  for player = 1, world.players do
    local car = world:spawn({
      vehicle = (world.map.vehicles or {})[1],
      slot = options.opponents + player,
      player = player,
    })
    state.players[player] = timing.enter(car, world.players == 1 and "You" or "Player " .. player)
    table.insert(state.entrants, state.players[player])
  end
  for _, entrant in ipairs(state.entrants) do
    entrant.car.locked = true
  end
  timing.rank(state.entrants)
end

---Puts a car back on the road, at rest, on a clear spot no further round than it was.
---@param world camber.World
---@param entrant base.Entrant
local function recover(world, entrant)
  local car, circuit = entrant.car, world.circuit --[[@as camber.Circuit]]
  for attempt = 0, 29 do
    local distance = car.progress - 1 - attempt // 3 * 5
    local right, left = circuit:widths(distance)
    local x, y, heading =
      circuit:at(distance, (left - right) / 2 + ((attempt + 1) % 3 - 1) * (left + right) / 4)
    local near = world:cars_near(x, y, car.spec.length + 1)
    if #near == 0 or #near == 1 and near[1] == car then
      return car:place({ x = x, y = y, heading = heading })
    end
  end
end

---@param state table
---@param world camber.World
---@param entrant base.Entrant
---@param dt number
local function watch_over(state, world, entrant, dt)
  local player = entrant.car.player
  local asking = player and world:actions(player).recover > 0
  -- People ask for themselves.
  local stranded = entrant.stalled % RESCUE_AFTER < dt
    and entrant.stalled > 2 * dt
    and (not player or not world.humans)
  if stranded or asking and not state.asking[player] then recover(world, entrant) end
  if player then state.asking[player] = asking end
end

---@param state table
---@param world camber.World
---@param entrant base.Entrant
local function take_flag(state, world, entrant)
  entrant.time, state.last_home = entrant.lap_began, state.clock
  entrant.car:set_driver("parade", { after = state.parade[#state.parade] })
  table.insert(state.parade, entrant.car)
  world:emit("finished", { car = entrant.car, seconds = entrant.time })
end

---@param state table
---@return table
local function result(state)
  local standings = {}
  for position, entrant in ipairs(state.entrants) do
    local car = entrant.car
    standings[position] = {
      position = position,
      name = entrant.name,
      vehicle = car.spec.id,
      player = car.player,
      finished = entrant.time ~= nil,
      seconds = entrant.time,
      laps = entrant.laps,
    }
  end
  return { standings = standings }
end

---Once nobody is racing: shows each player their part of the parade, and ends when it has formed.
---@param state table
---@param world camber.World
local function wind_down(state, world)
  local parade = state.parade
  local last, before = parade[#parade], parade[#parade - 1]
  local joined = before
    and math.abs(before.progress - last.progress) < JOINED
    and last.speed < before.speed + 1
  if not joined and state.clock < state.last_home + LINGER then return end
  for player, entrant in ipairs(state.players) do
    if entrant.time and #parade >= 2 * IN_SHOT then
      world:follow(parade[math.clamp(entrant.position, IN_SHOT + 1, #parade - IN_SHOT + 1)], player)
    end
  end
  state.over = true
  world:finish(result(state))
end

---@param state table
---@param world camber.World
---@param dt number
function mode.tick(state, world, dt)
  local waiting = state.clock < 0
  state.clock = world.time - COUNTDOWN
  if waiting then
    for _, entrant in ipairs(state.entrants) do
      entrant.car.locked = state.clock < 0
    end
    return
  end

  local racing = false
  for _, entrant in ipairs(state.entrants) do
    if not entrant.time then
      if
        timing.advance(entrant, world.circuit.length, state.clock, dt)
        and #entrant.laps == state.laps
      then
        take_flag(state, world, entrant)
      else
        watch_over(state, world, entrant, dt)
        racing = racing or not state.last_home or entrant.stalled < RETIRE_AFTER
      end
    end
  end
  timing.rank(state.entrants)
  if not racing then wind_down(state, world) end
end

mode.draw = hud.draw

return mode
