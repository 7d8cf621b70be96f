-- The loader as the engine calls it (engine/script/stage/library.c).

local assemble = require("models/assemble")
local calls = require("loader/calls")
local catalog = require("loader/catalog")
local definitions = require("loader/definitions")
local index = require("loader/index")
local mods = require("loader/mods")
local patches = require("loader/patches")
local plan = require("loader/plan")
local tables = require("tables")

local library = { find = definitions.find }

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

---@param request camber.Request
---@return camber.Plan
function library.plan(request)
  local planned, started = plan(request)
  run = started or run
  return planned
end

---@return table
function library.mode_options() return run.options end

---@return table
function library.current_map() return run.map end

---@param kind string
---@param id string as the calling script wrote it
---@return string
function library.resolve(kind, id)
  local full, problem = index.resolve(kind, id, native.caller())
  return full or error(problem, 0)
end

---@param kind string
---@param id string
---@return { mod: string, file: string }
function library.source(kind, id)
  local file = index.entries[kind][id].file
  return { mod = file.mod.label, file = file.path }
end

---@param id string
---@return table # the spec, with every shape that is drawn as its `model`
function library.vehicle(id)
  local spec = tables.copy(definitions.find("vehicles", id))
  spec.model, spec.custom = assemble(spec), nil
  return spec
end

---@param name string
---@param given table
---@return table
function library.check_call(name, given) return calls(name, given, run) end

return library
