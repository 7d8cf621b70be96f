-- The main menu. Whatever modes, maps and vehicles have loaded appear in it, with their options.

local list = require("shell/list")
local tables = require("tables")

local colors = list.colors
local USUAL_MODE = "base:race"
local MARGIN, WIDTH = 24, 312

local setup = {}

---@type table<string, table[]>
local catalog = {}
---@type camber.Request
local wish = { mode = "", options = {} }
local is_chosen = false -- the vehicle, by the player

---@param kind string
---@param id string?
---@return table?
local function find(kind, id)
  for _, item in ipairs(catalog[kind] or {}) do
    if item.id == id then return item end
  end
end

---@param mode table?
local function choose_mode(mode)
  is_chosen = false
  wish = {
    mode = mode and mode.id or "",
    map = mode and mode.map,
    vehicle = mode and mode.vehicle,
    options = {},
    humans = true,
  }
end

---@param mode table
---@return table<string, camber.Option> # its own, then its map's, by the names that a request uses
local function options_of(mode)
  local all, map = tables.copy(mode.options), find("maps", wish.map)
  for name, option in pairs(map and map.options or {}) do
    option = tables.copy(option)
    local preset = wish.map == mode.map and mode.map_options or {}
    if preset[name] ~= nil then option.default = preset[name] end
    option.label = option.label or name:gsub("_", " "):gsub("^%l", string.upper)
    all["map." .. name] = option
  end
  return all
end

local function drop_stale_options()
  local known = options_of(find("modes", wish.mode) or { options = {} })
  for name in pairs(wish.options) do
    if not known[name] then wish.options[name] = nil end
  end
end

---What was chosen stays, as far as it is still there.
---@param loaded table<string, table[]>
function setup.open(loaded)
  catalog = loaded
  local mode = find("modes", wish.mode)
  if not mode then return choose_mode(find("modes", USUAL_MODE) or catalog.modes[1]) end
  wish.map = find("maps", wish.map) and wish.map or mode.map
  wish.vehicle = find("vehicles", wish.vehicle) and wish.vehicle or mode.vehicle
  drop_stale_options()
end

---A map whose own vehicle is a boat is on water, and any other circuit is on land.
---@param vehicle table
---@return boolean
local function can_drive(vehicle)
  local map, mode = find("maps", wish.map), find("modes", wish.mode)
  local own = map and find("vehicles", map.vehicle)
  if own and own.handling == "boat" then return vehicle.drivable and not vehicle.sinks end
  return vehicle.drivable and not (mode and mode.needs_circuit and vehicle.handling == "boat")
end

---A vehicle that the player chose stays, if it can go there.
local function follow_map()
  local map, mode, chosen =
    find("maps", wish.map), find("modes", wish.mode), find("vehicles", wish.vehicle)
  if not (is_chosen and chosen and can_drive(chosen)) then
    wish.vehicle, is_chosen = map and map.vehicle or mode and mode.vehicle, false
  end
end

---A race between drivers, on the chosen map if that has a circuit, to go on behind the menu.
---@return shell.Order
function setup.backdrop()
  local map = find("maps", wish.map)
  return {
    run = { mode = USUAL_MODE, map = map and map.circuit and map.id or nil },
    backdrop = true,
    paused = false,
  }
end

---@param values any[]
---@param current any
---@param step integer
---@return any
local function cycle(values, current, step)
  return values[((tables.find(values, current) or 1) + step - 1) % #values + 1]
end

---@param label string
---@param key "mode"|"map"|"vehicle"
---@param ids (string|false)[] false leaves it to the mode
---@return shell.Row
local function content_row(label, key, ids)
  local item = find(key .. "s", wish[key] --[[@as string?]])
  return {
    label = label,
    value = item and item.name or "The mode's own",
    change = function(step)
      local before = wish.map
      local id = cycle(ids, wish[key] or false, step) or nil
      if key == "mode" then
        choose_mode(find("modes", id))
      else
        wish[key], is_chosen = id, is_chosen or key == "vehicle"
      end
      drop_stale_options()
      if wish.map == before then return nil end
      follow_map()
      return setup.backdrop()
    end,
  }
end

---@param option camber.Option
---@param value any
---@param step integer
---@return any
local function stepped(option, value, step)
  if option.choices then return cycle(option.choices, value, step) end
  if type(value) == "boolean" then return not value end
  local span = option.min and option.max and option.max - option.min
  local size = option.step or not option.whole and span and span <= 2 and span / 10 or 1
  value = tonumber(("%.10g"):format(value + step * size)) or value
  return math.clamp(value, option.min or -math.huge, option.max or math.huge)
end

---@param name string
---@param option camber.Option
---@return shell.Row?
local function option_row(name, option)
  local value = wish.options[name]
  if value == nil then value = option.default end
  if not option.choices and type(value) ~= "number" and type(value) ~= "boolean" then return nil end
  return {
    label = option.label or name:gsub("_", " "):gsub("^%l", string.upper),
    value = type(value) == "number" and ("%g"):format(value) or value == true and "On" or tostring(
      value or "Off"
    ),
    change = function(step) wish.options[name] = stepped(option, value, step) end,
  }
end

---@param kind string
---@param optional boolean
---@param wanted? fun(item: table): boolean
---@return (string|false)[]
local function ids_of(kind, optional, wanted)
  local ids = optional and { false } or {}
  for _, item in ipairs(catalog[kind]) do
    if not wanted or wanted(item) then ids[#ids + 1] = item.id end
  end
  return ids
end

---@param start fun(request: camber.Request)
---@return shell.Row[]
function setup.rows(start)
  local rows, mode = {}, find("modes", wish.mode)
  if mode then
    local function suits(map) return map.circuit or not mode.needs_circuit end
    rows = {
      { label = "Start", accept = function() start(wish) end },
      content_row("Mode", "mode", ids_of("modes", false)),
      content_row("Map", "map", ids_of("maps", not mode.map, suits)),
      content_row("Vehicle", "vehicle", ids_of("vehicles", not mode.vehicle, can_drive)),
    }
    for name, option in pairs(options_of(mode)) do
      rows[#rows + 1] = option_row(name, option)
    end
  end
  return rows
end

---@param ui camber.Ui
---@param vehicle table
local function draw_vehicle(ui, vehicle)
  local width, height = 252, 214
  local x, y = ui.width - MARGIN - width, ui.height - MARGIN - height
  list.panel(ui, x, y, width, height)
  ui:rect(x + 8, y + 10, width - 16, 132, "#4c4c5c")
  local scale = math.clamp(math.floor(11 / vehicle.length), 1, 3)
  ui:vehicle(vehicle.id, x + width / 2, y + 82, { heading = ui.time * 0.9, scale = scale })
  ui:text(list.shorten(vehicle.name, 29), x + 10, y + 148, { color = colors.accent })
  local power = vehicle.power > 0 and ("%.0f kW   "):format(vehicle.power / 1000) or ""
  local figures = ("%s%.0f kg   %s"):format(power, vehicle.mass, vehicle.handling)
  ui:text(figures, x + 10, y + 166, { size = "small" })
  ui:text(
    list.wrap(list.shorten(vehicle.description, 70), 38),
    x + 10,
    y + 182,
    { size = "small", color = colors.dim }
  )
end

---@param ui camber.Ui
---@param rows shell.Row[]
---@param selected integer
function setup.draw(ui, rows, selected)
  local header, footer = 84, 58
  local body = math.min(#rows * list.ROW_HEIGHT, ui.height - 2 * MARGIN - header - footer)
  list.panel(ui, MARGIN, MARGIN, WIDTH, header + body + footer)
  ui:text(
    "CAMBER",
    MARGIN + WIDTH / 2 + 3,
    MARGIN + 15,
    { size = "huge", align = "center", color = "#96283a" }
  )
  ui:text("CAMBER", MARGIN + WIDTH / 2, MARGIN + 12, { size = "huge", align = "center" })
  list.draw(
    ui,
    rows,
    selected,
    { x = MARGIN + 8, y = MARGIN + header, width = WIDTH - 16, height = body }
  )
  local help =
    "Arrows  drive      Space  handbrake\nR       recover    Esc    pause\nBksp    rewind     F11    full screen"
  ui:text(help, MARGIN + 16, MARGIN + header + body + 10, { size = "small", color = colors.dim })
  local vehicle = find("vehicles", wish.vehicle)
  if vehicle then draw_vehicle(ui, vehicle) end
end

return setup
