-- Makes each definition from its file: patches by id, then inheritance, then defaults, then the
-- "*" patches. A fault costs that definition, and those that extend it.

local complete = require("schema/complete")
local faults = require("loader/faults")
local index = require("loader/index")
local kinds = require("schema/kinds")
local merge = require("schema/merge")
local modules = require("loader/modules")
local patches = require("loader/patches")

local definitions = {}

---@param entry camber.Entry
---@param found camber.Fault[]
local function fail(entry, found)
  entry.fault = entry.fault or found[1]
  faults.report(entry.file.mod, found)
end

---@param entry camber.Entry
---@return table?
local function read(entry)
  local file = entry.file
  if not file.path:lower():find("%.lua$") then
    return {
      name = file.path:match("([^/]-)%.?[^./]*$"),
      circuit = { file = file.mod.id .. ":" .. file.path },
    }
  end
  local raw, fault = modules.run_for_table(file)
  if not raw then return fail(entry, { fault }) end
  local clean, found = index.check(kinds[entry.kind].schema, raw, file)
  if not clean then fail(entry, found) end
  return clean
end

---@param entry camber.Entry
---@param message string
local function fail_to_extend(entry, message)
  fail(entry, faults.from_problems(entry.file, { { path = { "extends" }, message = message } }))
end

---@param entry camber.Entry
---@return table?
local function merged(entry)
  if entry.merged or entry.fault then return entry.merged end
  local schema, own = kinds[entry.kind].schema, read(entry)
  if not own then return nil end
  for _, change in ipairs(entry.patches) do
    own = merge(schema, own, change)
  end
  local parent = own.extends and index.entries[entry.kind][own.extends]
  if parent then
    entry.visiting = true
    local circular = parent.visiting
    local inherited = not circular and merged(parent)
    entry.visiting = nil
    if not inherited then
      local cause = circular and ("which in turn extends '%s'"):format(entry.id)
        or "which did not load"
      return fail_to_extend(entry, ("extends '%s', %s"):format(parent.id, cause))
    end
    own = merge(schema, inherited, own)
  end
  entry.merged = own
  return own
end

---Fills the defaults into a copy.
---@param entry camber.Entry
---@param given table
---@param blamed camber.File
---@return table? definition
---@return camber.Fault[]
local function finish(entry, given, blamed)
  local schema, checker = kinds[entry.kind].schema, index.checker(blamed.mod.id)
  local definition = merge(schema, {}, given)
  definition.id = entry.id
  complete(schema, definition, checker)
  definition.id = nil
  return #checker.problems == 0 and definition or nil,
    faults.from_problems(blamed, checker.problems)
end

---@param entry camber.Entry
function definitions.build(entry)
  local given = merged(entry)
  if not given then return end
  local definition, found = finish(entry, given, entry.file)
  if not definition then return fail(entry, found) end
  definition = patches.sweep(entry, definition, finish)
  definition.id = entry.id
  entry.definition = native.freeze(definition, entry.kind .. " " .. entry.id)
end

---Raises its fault if it did not load.
---@param kind string
---@param id string in full
---@return table
function definitions.find(kind, id)
  local entry = index.entries[kind][id] or error((select(2, index.resolve(kind, id, ""))), 0)
  return entry.definition or native.raise(entry.fault)
end

return definitions
