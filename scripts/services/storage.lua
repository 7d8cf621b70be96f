-- What each mod keeps from one game to the next. A run reads a mod's file once, and what it stores
-- lies over that in `native.kept()`, where snapshots see it. The program calls `flush` now and then.

local saved = require("services/saved")
local tables = require("tables")

local storage = {}

---@type table<string, table> by mod
local on_disk = {}
---@type table<string, table<string, boolean>> by mod, the keys that are not yet written
local waiting = {}
local has_disk = false

---@param wanted boolean
function storage.use_disk(wanted) has_disk = wanted end

---@param mod string
---@return string
local function file_of(mod) return "storage/" .. mod .. ".lua" end

---What is read goes in the journal, so that a replay or a reload finds the same.
---@param mod string
---@return table
local function read(mod)
  local name = file_of(mod)
  local text = native.recall(name) or saved.text_of(has_disk and saved.read(name) or {}, name)
  native.remember(name, text)
  return saved.decode(name, text) or {}
end

---@param mod string
---@param key any
---@return table<string, any[]> # what it has stored in this run: each a list of its one value, or of none
local function open(mod, key)
  if type(key) ~= "string" then error("a storage key must be a string, not a " .. type(key), 0) end
  on_disk[mod] = on_disk[mod] or read(mod)
  return (native.kept().storage or {})[mod] or {}
end

---@param mod string
---@param key string
---@return any
function storage.load_for(mod, key)
  local found = open(mod, key)[key] or { on_disk[mod][key] }
  return native.copy(found[1], key)
end

---For the mod whose code is asking.
---@param key string
---@return any
function storage.load(key) return storage.load_for(native.caller() or "", key) end

---@param value any
---@return any # a copy with nothing frozen or shared in it, as it will be when it is read back
local function as_read_back(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, entry in pairs(value) do
    copy[key] = as_read_back(entry)
  end
  return copy
end

---@param key string
---@param value any
function storage.store(key, value)
  local mod = native.caller() or ""
  local stored = open(mod, key)
  local all = tables.copy(on_disk[mod])
  for each, boxed in pairs(stored) do
    all[each] = boxed[1]
  end
  all[key] = value
  saved.encode(all, "storage")

  local kept = native.kept()
  kept.storage = kept.storage or {}
  kept.storage[mod], stored[key] = stored, { as_read_back(value) }
  waiting[mod] = waiting[mod] or {}
  waiting[mod][key] = true
end

function storage.flush()
  for mod, keys in pairs(has_disk and waiting or {}) do
    local stored = (native.kept().storage or {})[mod] or {}
    local written = saved.update(file_of(mod), function(data)
      for key in pairs(keys) do
        if stored[key] then data[key] = stored[key][1] end
      end
    end)
    if written then waiting[mod] = nil end
  end
end

return storage
