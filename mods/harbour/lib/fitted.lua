-- A bundled vehicle with what it needs in town. Menus offer the plain one.

---@param id string
---@param parts? table<string, table> in place of a cabin's
---@return camber.VehicleDef
return function(id, parts)
  parts = parts or { ["base:doors"] = {}, ["base:wipers"] = {} }
  parts["base:lamps"], parts["base:horn"] = {}, {}
  return { extends = id, parts = parts, drivable = false, sound = { volume = 1 } }
end
