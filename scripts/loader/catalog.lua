-- What has loaded, for `camber list` and the menu: `mods`, and a list for each content folder.

local index = require("loader/index")
local typical = require("schema/vehicle/typical")

-- What each kind shows, besides its id, name and description.
---@type table<string, fun(definition: table): table>
local DETAILS = {
  modes = function(mode)
    return {
      map = mode.map,
      vehicle = mode.vehicle,
      needs_circuit = mode.needs_circuit,
      players = mode.players,
      options = mode.options,
    }
  end,
  maps = function(map) return { circuit = map.circuit ~= nil } end,
  vehicles = function(spec)
    return {
      handling = spec.handling,
      mass = spec.mass,
      length = spec.length,
      power = typical[spec.handling].power and spec.motor.power or 0,
      grip = spec.grip,
      drivable = spec.drivable,
    }
  end,
}

---@param mods camber.Mod[]
---@return table<string, table[]>
return function(mods)
  local catalog = { mods = {} }
  for i, mod in ipairs(mods) do
    local manifest = mod.manifest
    catalog.mods[i] = {
      id = mod.id,
      name = manifest.name,
      version = manifest.version,
      description = manifest.description,
    }
  end
  for kind, entries in pairs(index.entries) do
    catalog[kind] = {}
    for id, entry in pairs(entries) do
      local definition = entry.definition
      if definition then
        local item = DETAILS[kind] and DETAILS[kind](definition) or {}
        item.id, item.name, item.description = id, definition.name, definition.description
        table.insert(catalog[kind], item)
      end
    end
  end
  return catalog
end
