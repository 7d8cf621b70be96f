-- The user's settings.lua. A key that this release does not know is kept as it is.

local saved = require("services/saved")

local settings = {}

local FILE = "settings.lua"

---@alias camber.Test fun(value: any): boolean

---@param name string
---@return camber.Test
local function is(name)
  return function(value) return type(value) == name end
end

---@param key_type string as `math.type` or `type` names it
---@param test camber.Test
---@return camber.Test
local function table_of(key_type, test)
  return function(value)
    if type(value) ~= "table" then return false end
    for key, entry in pairs(value) do
      if (math.type(key) or type(key)) ~= key_type or not test(entry) then return false end
    end
    return true
  end
end

local is_strings = table_of("integer", is("string"))

local STRINGS = { "a list of strings", is_strings }
local FLAG = { "true or false", is("boolean") }
local SHARE = {
  "a number from 0 to 1",
  function(value) return type(value) == "number" and value >= 0 and value <= 1 end,
}

-- What each must be, and the test of that.
local KEYS = {
  disabled_mods = STRINGS,
  console_history = STRINGS,
  volume = SHARE,
  engine_volume = SHARE,
  effects_volume = SHARE,
  signal_volume = SHARE,
  music_volume = SHARE,
  dead_zone = SHARE,
  shake = FLAG,
  rumble = FLAG,
  full_screen = FLAG,
  bindings = {
    "lists of controls, by owner and then by action",
    table_of("string", table_of("string", is_strings)),
  },
  last_choices = { "a table", is("table") },
}

---@param data table
---@return string? problem
local function verify(data)
  for key, rule in pairs(KEYS) do
    if data[key] ~= nil and not rule[2](data[key]) then
      return ("`%s` must be %s"):format(key, rule[1])
    end
  end
end

---@return table<string, any> # empty if it cannot be read, or this run may not use the user's folder
function settings.all() return saved.read(FILE, verify) or {} end

---@param key string
---@return any
function settings.get(key) return settings.all()[key] end

---@param key string
---@param value any
---@return boolean written
function settings.set(key, value)
  return saved.update(FILE, function(data) data[key] = value end, verify)
end

---For a table, which another game may have changed too.
---@param key string
---@param change fun(stored: table)
---@return boolean written
function settings.change(key, change)
  return saved.update(FILE, function(data)
    data[key] = data[key] or {}
    change(data[key])
  end, verify)
end

return settings
