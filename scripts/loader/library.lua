-- The loader as the engine calls it (engine/script/stage/library.c).

local assemble = require("models/assemble")
local calls = require("loader/calls")
local catalog = require("loader/catalog")
local definitions = require("loader/definitions")
local explain = require("loader/explain")
local faults = require("loader/faults")
local harness = require("testing/harness")
local index = require("loader/index")
local mods = require("loader/mods")
local patches = require("loader/patches")
local plan = require("loader/plan")
local storage = require("services/storage")
local tables = require("tables")
local zones = require("services/zones")

local CASES = { tests = require("testing/cases"), checks = require("testing/checks") }

local library = {
  catalog = catalog,
  explain = explain.for_terminal,
  origins = explain.for_script,
  find = definitions.find,
  held = harness.held,
  load_stored = storage.load,
  store = storage.store,
  flush = storage.flush,
  remove_zone = zones.remove,
  cars_in = zones.cars_in,
  update_zones = zones.update,
}

---@type camber.Run
local run

---@param sources camber.Source[]
---@param loading camber.Loading?
function library.load(sources, loading)
  mods.load(sources, loading or {})
  for _, step in ipairs({ index.add, patches.load }) do
    for _, mod in ipairs(mods.loaded) do
      step(mod)
    end
  end
  for _, entries in pairs(index.entries) do
    for _, entry in pairs(entries) do
      definitions.build(entry)
    end
  end
end

---@param question { kind: string, mod: string|integer, words: string[] }
---@return { cases: table[]?, id: string?, source: integer?, load_faults: integer?, refusal: string? }
function library.cases(question)
  local mod, listed = mods.named(question.mod), {}
  if not mod then
    return { refusal = ("there is no folder, zip or installed mod '%s'"):format(question.mod) }
  end
  for number, case in ipairs(mod.state == "loaded" and CASES[question.kind](mod, true) or {}) do
    local wanted = #question.words == 0
    for _, word in ipairs(question.words) do
      wanted = wanted or (case.file.path .. ": " .. case.name):find(word, 1, true) ~= nil
    end
    local entry = { mod = mod.id, file = case.file.path, name = case.name, number = number }
    listed[#listed + 1] = wanted and entry or nil
  end
  local load_faults = 0
  for _, each in ipairs(mods.all) do
    load_faults = load_faults + (each.asked_for and #each.faults or 0)
  end
  return { cases = listed, id = mod.id, source = mod.index, load_faults = load_faults }
end

---@param request camber.Request
---@return camber.Plan
function library.plan(request)
  local wanted = request.case
  local case = wanted and CASES[wanted.kind](assert(mods.named(wanted.mod)))[wanted.number]
  local planned, started = plan(case and harness.prepare(case) or request)
  if case and planned.refusal then
    native.raise(faults.at(case.file, planned.refusal, faults.line_of(case.file, { case.name })))
  end
  run = started or run
  if started then
    zones.open(started.map)
    storage.use_disk(started.humans and not case)
  end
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

---@param zone table
function library.add_zone(zone) zones.add(calls("add_zone", zone, run)) end

return library
