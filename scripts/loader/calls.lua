-- Checks the tables that scripts pass to the API, and settles who drives a new car.

local check = require("schema/check")
local definitions = require("loader/definitions")
local index = require("loader/index")
local options = require("schema/options")
local schemas = require("schema/calls")

local STAND_IN = "base:racer"
local KEYBOARD = "base:keyboard"

---The mode's own mod's mappings, then the bundled ones. Only player 1 has the arrow keys.
---@param mode table
---@param player integer
---@return string[]
local function usual_inputs(mode, player)
  local ids, own = {}, mode.id:match("^[^:]*")
  for _, mod in ipairs(own == "base" and { own } or { own, "base" }) do
    for id, entry in pairs(index.entries.inputs) do
      if entry.file.mod.id == mod and entry.definition and (player == 1 or id ~= KEYBOARD) then
        ids[#ids + 1] = id
      end
    end
  end
  return ids
end

---@param order table
---@param run camber.Run
local function crew_for_player(order, run)
  order.vehicle = run.vehicle or order.vehicle
  if not run.humans then
    order.driver = order.driver or run.map.circuit and STAND_IN or nil
    return
  end
  local only = run.input or order.input
  order.driver = nil
  for i, id in ipairs(only and { only } or run.mode.inputs or usual_inputs(run.mode, order.player)) do
    order.inputs[i] =
      { id = id, options = options.fill(definitions.find("inputs", id).options, {}) }
  end
end

---@param order table
local function fill_driver_options(order)
  local entry = index.entries.drivers[order.driver]
  if not entry then return end
  if not entry.definition then
    -- A driver that did not load stops alone, as one that fails later does.
    native.report(entry.fault, true)
    order.driver = nil
    return
  end
  local values, problem = options.fill(entry.definition.options, order.driver_options or {})
  order.driver_options = values or error(("driver %s: %s"):format(order.driver, problem), 0)
end

---@param name string
---@param given table
---@param run camber.Run
---@return table order
return function(name, given, run)
  local checker = index.checker(native.caller() or "")
  local order = check.value(schemas[name], given, checker)
  if checker.problems[1] then error(("%s: %s"):format(name, checker.problems[1].message), 0) end
  if name == "spawn" then
    order.inputs = {}
    if order.player then crew_for_player(order, run) end
    order.vehicle = order.vehicle or run.mode.vehicle or error("spawn: 'vehicle' is missing", 0)
  end
  fill_driver_options(order)
  return order
end
