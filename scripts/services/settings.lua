-- The user's settings.lua. A key that this release does not know is kept as it is.

local saved = require("services/saved")

local settings = {}

local FILE = "settings.lua"

-- Each is a list of strings.
local KEYS = { disabled_mods = true, console_history = true }

---@param value any
---@return boolean
local function is_list_of_strings(value)
  for key, entry in pairs(type(value) == "table" and value or { false }) do
    if math.type(key) ~= "integer" or type(entry) ~= "string" then return false end
  end
  return true
end

---@param data table
---@return string? problem
local function verify(data)
  for key in pairs(KEYS) do
    if data[key] ~= nil and not is_list_of_strings(data[key]) then
      return ("`%s` must be a list of strings"):format(key)
    end
  end
end

---@param key string
---@return string[]? # nil if it is not set, or this run may not use the user's folder
function settings.get(key) return (saved.read(FILE, verify) or {})[key] end

---@param key string
---@param change fun(list: string[])
---@return boolean written
function settings.change(key, change)
  return saved.update(FILE, function(data)
    data[key] = data[key] or {}
    change(data[key])
  end, verify)
end

return settings
