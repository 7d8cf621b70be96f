-- A race over a number of laps, from the back of the grid.

local hud = require("lib/race/hud")
local recovery = require("lib/race/recovery")
local rivals = require("lib/rivals")
local speedometer = require("lib/speedometer")
local timing = require("lib/race/timing")

local COUNTDOWN = 3 -- seconds
local RETIRE_AFTER = 25 -- seconds without progress before anyone is given up on, once there is a winner
local LINGER = 8 -- the most seconds that the last car home is given to join the parade
local JOINED = 12 -- metres behind the car in front
local IN_SHOT = 4 -- cars of the parade on each side of the last picture's middle
local SKILL_SPREAD = 0.2

local RIVAL_CARS = { "comet", "taxi", "mule" }

local mode = {
  name = "Race",
  description = "First over the line wins.",
  map = "larkfield",
  needs_circuit = true,
  vehicle = "comet",
  players = { min = 1, max = 4 },
  bindings = { recover = recovery.binding },
  options = {
    laps = { default = 3, min = 1, max = 200, whole = true, label = "Laps" },
    opponents = { default = 7, min = 0, max = 999, whole = true, label = "Opponents" },
    skill = { default = 0.5, min = 0, max = 1, label = "Their skill" },
    units = speedometer.units,
  },
}

---The fastest start at the front.
---@param world camber.World
---@param slot integer
---@param options table
---@return base.Entrant
local function enter_rival(world, slot, options)
  local standing = 0.5 - (slot - math.random()) / options.opponents
  local car = world:spawn({
    vehicle = rivals.nth(world.map.vehicles or RIVAL_CARS, slot),
    color = rivals.color(slot),
    slot = slot,
    driver = "racer",
    driver_options = { skill = math.clamp(options.skill + SKILL_SPREAD * standing, 0, 1) },
  })
  return timing.enter(car, rivals.name(slot))
end

---@param state table
---@param world camber.World
---@param options table
function mode.start(state, world, options)
  state.laps, state.clock, state.entrants = options.laps, -COUNTDOWN, {}
  state.players, state.parade, state.units = {}, {}, options.units
  for slot = 1, options.opponents do
    state.entrants[slot] = enter_rival(world, slot, options)
  end
  for player = 1, world.players do
    local car = world:spawn({
      vehicle = (world.map.vehicles or {})[1],
      slot = options.opponents + player,
      player = player,
    })
    state.players[player] = timing.enter(car, rivals.player_name(world, player))
    table.insert(state.entrants, state.players[player])
  end
  for _, entrant in ipairs(state.entrants) do
    entrant.car.locked = true
  end
  timing.rank(state.entrants)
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
        recovery.watch(world, entrant, dt)
        racing = racing or not state.last_home or entrant.stalled < RETIRE_AFTER
      end
    end
  end
  timing.rank(state.entrants)
  if not racing then wind_down(state, world) end
end

mode.draw = hud.draw

return mode
