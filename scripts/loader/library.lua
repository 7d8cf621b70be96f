-- The loader as the engine calls it (engine/script/stage/library.c).

local assemble = require("models/assemble")
local calls = require("loader/calls")
local catalog = require("loader/catalog")
local definitions = require("loader/definitions")
local faults = require("loader/faults")
local harness = require("testing/harness")
local index = require("loader/index")
local mods = require("loader/mods")
local patches = require("loader/patches")
local plan = require("loader/plan")
local tables = require("tables")

local CASES = { tests = require("testing/cases") }

local library = { find = definitions.find, held = harness.held }

---@type camber.Mod[]
local loaded
---@type camber.Run
local run

---@param sources camber.Source[]
function library.load(sources)
  loaded = mods.load(sources)
  for _, step in ipairs({ index.add, patches.load }) do
    for _, mod in ipairs(loaded) do
      step(mod)
    end
  end
  for _, entries in pairs(index.entries) do
    for _, entry in pairs(entries) do
      definitions.build(entry)
    end
  end
end

---@return table
function library.catalog() return catalog(loaded) end

---@param name string|integer its id, or its place among the sources
---@return camber.Mod?
local function mod_named(name)
  for _, mod in ipairs(loaded) do
    if mod.id == name or mod.index == name then return mod end
  end
end

---@param question { kind: string, mod: string|integer, words: string[] }
---@return { cases: table[]?, refusal: string? }
function library.cases(question)
  local mod, listed = mod_named(question.mod), {}
  if not mod and type(question.mod) == "string" then
    return { refusal = ("there is no folder, zip or loaded mod '%s'"):format(question.mod) }
  end
  for number, case in ipairs(mod and CASES[question.kind](mod) or {}) do
    local wanted = #question.words == 0
    for _, word in ipairs(question.words) do
      wanted = wanted or (case.file.path .. ": " .. case.name):find(word, 1, true) ~= nil
    end
    local entry =
      { mod = case.file.mod.id, file = case.file.path, name = case.name, number = number }
    listed[#listed + 1] = wanted and entry or nil
  end
  return { cases = listed }
end

---@param request camber.Request
---@return camber.Plan
function library.plan(request)
  local wanted = request.case
  local case = wanted and CASES[wanted.kind](mod_named(wanted.mod))[wanted.number]
  local planned, started = plan(case and harness.prepare(case) or request)
  if case and planned.refusal then
    native.raise(faults.at(case.file, planned.refusal, faults.line_of(case.file, { case.name })))
  end
  run = started or run
  return planned
end

---@return table
function library.mode_options() return run.options end

---@return table
function library.current_map() return run.map end

---@return string?
function library.players_vehicle() return run.vehicle or run.mode.vehicle end

---@return table<string, table>
function library.specs()
  local specs = {}
  for id, entry in pairs(index.entries.vehicles) do
    specs[id] = entry.definition
  end
  return specs
end

---@param kind string
---@param id string as the calling script wrote it
---@return string
function library.resolve(kind, id)
  local full, problem = index.resolve(kind, id, native.caller())
  return full or error(problem, 0)
end

---@param kind string
---@param id string
---@return { mod: string, file: string, actions: string[] }
function library.source(kind, id)
  local entry = index.entries[kind][id]
  local actions = kind == "parts" and tables.keys(entry.definition.bindings) or {}
  return { mod = entry.file.mod.label, file = entry.file.path, actions = actions }
end

---@param id string
---@return table # the spec, with every shape that is drawn as its `model`
function library.vehicle(id)
  local spec = tables.copy(definitions.find("vehicles", id))
  spec.model, spec.custom, spec.parts = assemble(spec), nil, nil
  return spec
end

---@param name string
---@param given table
---@return table
function library.check_call(name, given) return calls(name, given, run) end

return library
