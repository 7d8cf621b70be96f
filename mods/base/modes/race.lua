-- Laps against rivals. lib/race has the rules, which the championship shares.

local conditions = require("lib/conditions")
local hud = require("lib/race/hud")
local recovery = require("lib/race/recovery")
local rivals = require("lib/rivals")
local running = require("lib/race/running")
local speedometer = require("lib/speedometer")

---@type camber.ModeDef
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
    skill = rivals.skill,
    time = conditions.time,
    units = speedometer.units,
    weather = conditions.weather,
  },
  start = running.start,
  draw = hud.draw,
  on = { collision = running.jolt },
}

function mode.tick(state, world, dt)
  running.tick(state, world, dt)
  if state.over then world:finish(running.result(state)) end
end

return mode
