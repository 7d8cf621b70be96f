-- What `camber check` does besides loading a mod: it looks over the files, and gives a short run for
-- each definition.

local cases = require("testing/cases")
local faults = require("loader/faults")
local index = require("loader/index")
local kinds = require("schema/kinds")
local tables = require("tables")

local FOLDERS = tables.append(tables.keys(kinds), { "patches", "tests" })
local USUAL_VEHICLE, USUAL_CIRCUIT = "base:taxi", "base:larkfield"
local SEA = { water = { { points = { { -99, -99 }, { 99, -99 }, { 99, 99 }, { -99, 99 } } } } }

---@param mod camber.Mod
---@param path string
---@param message string
local function warn(mod, path, message)
  native.report(faults.at({ mod = mod, path = path }, message), false)
end

---@param path string of a script that nothing has run
---@return string?
local function misplacement(path)
  local folder, rest = path:match("^([^/]+)/(.*)")
  if not folder or tables.find(FOLDERS, folder:lower()) then return nil end
  local near = not rest:find("/") and native.nearest(folder, FOLDERS)
  return near and ("nothing loads this file; did you mean the folder '%s'?"):format(near) or nil
end

---A module that is required only while a script runs has not been read yet.
---@param mod camber.Mod
---@param path string
local function check_unused(mod, path)
  local source, fault = native.read(mod.index, path)
  if not source then
    return faults.report(mod, { faults.at({ mod = mod, path = path }, fault.message) })
  end
  local chunk, mistake = native.compile(mod.label, path, source, {})
  if not chunk then faults.report(mod, { mistake }) end
  local hint = misplacement(path)
  if hint then warn(mod, path, hint) end
end

---@param mod camber.Mod
local function look_over(mod)
  local seen = {}
  for _, path in ipairs(mod.files) do
    local lower = path:lower()
    local folder = path:match("^([^/]+)/") or path
    local known = tables.find(FOLDERS, folder:lower()) or lower == "mod.lua"
    if known and folder ~= folder:lower() then
      warn(mod, folder, ("its letter case differs from '%s'"):format(folder:lower()))
    elseif mod.miscased[path] then
      warn(
        mod,
        path,
        ("its letter case differs from '%s', which asks for it"):format(mod.miscased[path])
      )
    end
    if seen[lower] then
      warn(mod, path, ("only its letter case tells it from '%s'"):format(seen[lower]))
    end
    seen[lower] = path
    if lower:find("%.lua$") and not mod.results[path] then check_unused(mod, path) end
  end
  for _, path in ipairs(mod.links or {}) do
    warn(mod, path, "this symbolic link is not followed, and will not be packed")
  end
end

---The mod's own, if it has one, since its scripts may count on that.
---@param mod camber.Mod
---@param kind string
---@param suits fun(definition: table): any
---@return string?
local function own(mod, kind, suits)
  for id, entry in pairs(index.entries[kind]) do
    if entry.file.mod == mod and entry.definition and suits(entry.definition) then return id end
  end
end

---@param t table
---@param car camber.Car
---@param actions? table<string, any>
local function exercise(t, car, actions)
  car.throttle, car.steer = 1, 0.5
  for name in pairs(actions or {}) do
    car.actions[name] = 1
  end
  t.wait(1.5)
  if car.exists then
    car.throttle, car.brake = 0, 1
  end
  t.wait(0.5)
end

---@param t table
---@param bindings table<string, string[]>
local function press_each(t, bindings)
  for _, controls in pairs(bindings) do
    for _, control in ipairs(controls) do
      t.press(control)
      t.wait(0.2)
      t.release(control)
    end
  end
  t.wait(0.5)
end

---@param world camber.World
---@param order table
---@return camber.Car
local function spawn(world, order)
  order.slot = world.circuit and 1 or nil
  return world:spawn(order)
end

---Each gives the cases for a definition. `usual` has a `vehicle` and a `map` to try it with.
---@type table<string, fun(definition: table, usual: table<string, string>): table, table?>
local TRIALS = {
  vehicles = function(spec)
    local actions = {}
    for id in pairs(spec.parts) do
      for name in pairs((index.entries.parts[id].definition or { bindings = {} }).bindings) do
        actions[name] = true
      end
    end
    return {
      map = spec.handling == "boat" and SEA or nil,
      run = function(t, world) exercise(t, spawn(world, { vehicle = spec.id }), actions) end,
    }
  end,
  surfaces = function(surface)
    return {
      map = { ground = surface.id },
      run = function(t, world) exercise(t, spawn(world, { vehicle = USUAL_VEHICLE })) end,
    }
  end,
  maps = function(map)
    return {
      map = map.id,
      run = function(t, world) exercise(t, spawn(world, { vehicle = USUAL_VEHICLE })) end,
    }
  end,
  parts = function(part, usual)
    return {
      map = usual.map,
      run = function(t, world)
        local car = spawn(world, { vehicle = usual.vehicle })
        if not car.parts[part.id] then car:add_part(part.id) end
        exercise(t, car, car.parts[part.id] and part.bindings or nil)
      end,
    }
  end,
  drivers = function(driver, usual)
    return {
      map = usual.map,
      run = function(t, world)
        spawn(world, { vehicle = usual.vehicle, driver = driver.id })
        t.wait(4)
      end,
    }
  end,
  inputs = function(input, usual)
    return {
      map = usual.map,
      input = input.id,
      humans = true,
      run = function(t, world)
        spawn(world, { vehicle = usual.vehicle, player = 1 })
        press_each(t, input.bindings)
      end,
    }
  end,
  modes = function(mode, usual)
    local map = mode.needs_circuit and not mode.map and usual.map or nil
    return { mode = mode.id, map = map, run = function(t) t.wait(6) end }, {
      mode = mode.id,
      map = map,
      humans = true,
      run = function(t) press_each(t, mode.bindings) end,
    }
  end,
}

---@param mod camber.Mod
---@param listing? boolean this is the first time, and not one of the runs
---@return camber.Case[]
return function(mod, listing)
  if listing then
    cases(mod)
    look_over(mod)
  end
  local usual = {
    vehicle = own(mod, "vehicles", function(spec) return spec.drivable end) or USUAL_VEHICLE,
    map = own(mod, "maps", function(map) return map.circuit end) or USUAL_CIRCUIT,
  }
  local checks = {}
  for kind, entries in pairs(index.entries) do
    for id, entry in pairs(entries) do
      local concerns = entry.file.mod == mod
      for _, patch in ipairs(entry.patches) do
        concerns = concerns or patch.file.mod == mod
      end
      for _, case in
        ipairs(concerns and entry.definition and { TRIALS[kind](entry.definition, usual) } or {})
      do
        case.name, case.file, case.may_end = kinds[kind].noun .. " " .. id, entry.file, true
        checks[#checks + 1] = case
      end
    end
  end
  return checks
end
