-- Finds and decodes the files that definitions name: pictures, voxels and sounds.

local faults = require("loader/faults")
local modules = require("loader/modules")

---@class camber.Media
---@field key integer
---@field x integer its size, in pixels or voxels
---@field y integer
---@field z integer
---@field seconds number

local media = {}

-- All that a map from outside the mods may read beside it, since a replay keeps what it reads.
local BESIDE =
  { csv = true, tsx = true, tx = true, xml = true, png = true, vox = true, wav = true, ogg = true }

---@type table<string, camber.Media>
local decoded = {}

---@param name string
---@return string
function media.ending(name) return name:lower():match("%.(%w+)$") or "" end

---@param name string "mod:path", or ":path" from the folder of a file outside the mods
---@param own camber.File that names it
---@return camber.File?
---@return string? problem
function media.locate(name, own)
  if own.mod.index or name:sub(1, 1) ~= ":" then return modules.locate(name, own.mod, false) end
  if not BESIDE[media.ending(name)] then
    return nil, ("'%s' is not a kind of file that a map can use"):format(name:sub(2))
  end
  local folder = name:sub(2, 2) == "/" and "" or own.path:match("^(.-)[^/]*$")
  return { mod = own.mod, path = folder .. name:sub(2) }
end

---@param kind "image"|"voxels"|"sound"
---@param name string
---@param own camber.File
---@return camber.Media?
---@return camber.Fault? fault at the file that was named; or with no place, if there is none
function media.try(kind, name, own)
  local file, problem = media.locate(name, own)
  if not file then return nil, faults.nowhere(assert(problem)) end
  local known = ("%s %s:%s"):format(kind, file.mod.id, file.path)
  if decoded[known] then return decoded[known] end
  local bytes, fault = faults.read(file)
  if not bytes then return nil, faults.nowhere(("%s: %s"):format(file.path, fault.message)) end
  local made, failure = native.decode(kind, bytes)
  decoded[known] = made or nil
  return made or nil, not made and faults.at(file, failure.message) or nil
end

---For a definition. Raises a fault.
---@param kind "image"|"voxels"|"sound"
---@param name string
---@param own camber.File
---@return camber.Media
function media.load(kind, name, own)
  local made, fault = media.try(kind, name, own)
  if fault and fault.file == "" then
    fault = faults.at(own, fault.message, faults.line_of(own, {}, name:match(":(.*)")))
  end
  return made or native.raise(assert(fault))
end

---For a call from a script, whose mistake it then is.
---@param kind "image"|"sound"
---@param name string
---@return camber.Media
function media.load_for_caller(kind, name)
  local mod = modules.mods[native.caller() or ""] or modules.mods.base
  local made, fault = media.try(kind, name, { mod = mod, path = "" })
  fault = fault --[[@as camber.Fault]]
  return made
    or error(fault.file == "" and fault.message or ("%s: %s"):format(fault.file, fault.message), 0)
end

return media
