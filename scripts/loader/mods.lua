-- Reads the manifests, and settles which mods load and in what order. The order depends only on
-- their ids and what they depend on.

local check = require("schema/check")
local complete = require("schema/complete")
local faults = require("loader/faults")
local manifest_schema = require("schema/manifest")
local modules = require("loader/modules")
local versions = require("loader/versions")

---@class camber.Source
---@field origin string its folder or zip
---@field asked_for boolean
---@field files string[]

---@class camber.Mod: camber.Source
---@field index integer? its place among the sources; nil for a file outside any mod
---@field id string
---@field label string what messages call it
---@field manifest table
---@field spellings table<string, string> each file, as spelt and in lower case
---@field needs table<string, boolean>
---@field results table<string, table> of the files that have run
---@field globals? table

local mods = {}

---@param source camber.Source
---@param index integer?
---@param label string
---@return camber.Mod
function mods.new(source, index, label)
  local spellings = {}
  for _, path in ipairs(source.files) do
    spellings[path:lower()] = spellings[path:lower()] or path
    spellings[path] = path
  end
  return {
    origin = source.origin,
    asked_for = source.asked_for,
    files = source.files,
    index = index,
    id = label,
    label = label,
    manifest = {},
    spellings = spellings,
    needs = {},
    results = {},
  }
end

---@param mod camber.Mod
---@return camber.File
local function manifest_file(mod)
  return modules.find_file(mod, "mod.lua") --[[@as camber.File]]
end

---@param source camber.Source
---@param index integer
---@return camber.Mod?
local function read(source, index)
  -- Until its id is known, it goes by the name of its folder or zip.
  local name = source.origin:match("([^/]+)/*$") or source.origin
  local mod = mods.new(source, index, name:gsub("%.[Zz][Ii][Pp]$", ""):sub(1, 60))
  local file = manifest_file(mod)
  local raw, fault = modules.run_for_table(file)
  if not raw then return faults.report(mod, { fault }) end
  local checker = check.checker()
  local manifest = check.value(manifest_schema, raw, checker)
  if #checker.problems == 0 then complete(manifest_schema, manifest, checker) end
  if #checker.problems > 0 then
    return faults.report(mod, faults.from_problems(file, checker.problems))
  end
  mod.id, mod.label, mod.manifest = manifest.id, manifest.id, manifest
  return mod
end

---@param sources camber.Source[]
---@return table<string, camber.Mod>
local function newest_of_each(sources)
  local found = {}
  for index, source in ipairs(sources) do
    local mod = read(source, index)
    local rival = mod and found[mod.id]
    if mod and rival then
      if versions.compare(mod.manifest.version, rival.manifest.version) < 0 then
        mod, rival = rival, mod
      end
      local message = "this mod is here twice: using version %s from %s, not %s from %s"
      message =
        message:format(mod.manifest.version, mod.origin, rival.manifest.version, rival.origin)
      native.report(faults.at(manifest_file(mod), message), false)
      mod.asked_for = mod.asked_for or rival.asked_for
    end
    if mod then found[mod.id] = mod end
  end
  return found
end

---@param sources camber.Source[]
---@return camber.Mod[] # each after those it depends on
function mods.load(sources)
  local found, ordered = newest_of_each(sources), {}
  ---@type table<camber.Mod, "visiting"|"loaded"|"failed">
  local marks = {}

  ---@param mod camber.Mod
  local function visit(mod)
    if marks[mod] then return end
    marks[mod] = "visiting"
    local problem
    for _, requirement in ipairs(mod.manifest.depends) do
      local id, accepts = versions.parse_requirement(requirement)
      local needed = found[id]
      if needed then visit(needed) end
      if not needed or not accepts then
        problem = ("needs '%s', which is not installed"):format(requirement)
      elseif not accepts(needed.manifest.version) then
        problem = ("needs '%s', but version %s is installed"):format(
          requirement,
          needed.manifest.version
        )
      elseif marks[needed] ~= "loaded" then
        local cause = marks[needed] == "failed" and "did not load"
          or ("in turn needs '%s'"):format(mod.id)
        problem = ("needs '%s', which %s"):format(id, cause)
      else
        mod.needs[needed.id] = true
      end
    end
    marks[mod] = problem and "failed" or "loaded"
    if problem then
      local message = ("mod '%s' %s %s"):format(mod.id, mod.manifest.version, problem)
      faults.report(
        mod,
        faults.from_problems(manifest_file(mod), { { path = { "depends" }, message = message } })
      )
    else
      ordered[#ordered + 1], modules.mods[mod.id] = mod, mod
    end
  end

  if found.base then visit(found.base) end
  for _, mod in pairs(found) do
    visit(mod)
  end
  return ordered
end

return mods
