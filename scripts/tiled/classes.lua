-- What an object of each class adds to the map. A property that is named as one of that thing's
-- keys sets it.

local draft = require("tiled/draft")
local map_schema = require("schema/map")
local shapes = require("tiled/shapes")
local xml = require("tiled/xml")

---@class camber.TiledObject
---@field element camber.Element
---@field outline camber.TiledOutline with its layer's offset
---@field tile? camber.Tile
---@field name string
---@field properties table<string, any>
---@field points number[][] in metres
---@field x number of its middle
---@field y number
---@field length number
---@field width number
---@field heading_deg number

---Each gives the shape that it needs, if the object is not that.
---@type table<string, fun(own: camber.Draft, object: camber.TiledObject): string?>
local classes = {}

local TAKEN = { x = true, y = true, points = true, model = true, at = true }

---@param own camber.Draft
---@param object camber.TiledObject
---@param schema camber.Field a record
---@param entry table what its shape gives
---@return table entry
local function with_properties(own, object, schema, entry)
  for name, value in pairs(object.properties) do
    local member = not TAKEN[name] and value ~= "" and schema.by_key[name]
    if member and name == "surface" then
      entry.surface = draft.surface(own, value, object.element)
    elseif member and member.type == "color" and type(value) == "string" then
      entry[name] = value:match("^#%x%x%x%x%x%x") or value
    elseif member and member.type == "flag" and xml.as_flag(value) ~= nil then
      entry[name] = xml.as_flag(value)
    elseif member then
      entry[name] = member.type == "number" and tonumber(value) or value
    end
  end
  return entry
end

---@param own camber.Draft
---@param object camber.TiledObject
---@param key string
---@param entry table
local function add(own, object, key, entry)
  draft.add(
    own,
    key,
    with_properties(own, object, assert(map_schema.by_key[key].of), entry),
    object.element
  )
end

---@param object camber.TiledObject
---@return boolean
local function is_box(object)
  return (object.outline.kind == "rectangle" or object.outline.kind == "tile")
    and object.length > 0
    and object.width > 0
end

for class, usual in pairs({
  block = { height = 1 },
  ramp = { rise = 1 },
  hump = { height = 0.2 },
  bridge = { height = 3 },
}) do
  classes[class] = function(own, object)
    if not is_box(object) then return "a rectangle" end
    local entry = {
      x = object.x,
      y = object.y,
      length = object.length,
      width = object.width,
      heading_deg = object.heading_deg,
    }
    entry.height, entry.rise = usual.height, usual.rise
    add(own, object, class .. "s", entry)
  end
end

for class, key in pairs({ wall = "walls", line = "lines" }) do
  classes[class] = function(own, object)
    if #object.points < 2 then return "more than a point" end
    add(own, object, key, {
      points = object.points,
      closed = object.outline.kind ~= "polyline",
      hidden = key == "walls" and object.tile ~= nil or nil,
    })
  end
end

function classes.water(own, object)
  if #object.points < 3 then return "an area" end
  add(own, object, "water", { points = object.points })
end

function classes.area(own, object)
  local surface = draft.surface(own, object.properties.surface or "dirt", object.element)
  if #object.points < 3 or not surface then return "an area, of a surface that there is" end
  add(own, object, "areas", { points = object.points, surface = surface })
end

function classes.zone(own, object)
  if #object.points < 3 then return "an area" end
  local name, id = object.name, object.element.attributes.id or #(own.map.zones or {}) + 1
  for _, other in ipairs(own.map.zones or {}) do
    if other.name == name then name = name .. " " .. id end
  end
  local properties = object.properties
  draft.add(own, "zones", {
    name = name ~= "" and name or "zone " .. id,
    points = object.points,
    z = xml.as_number(object.element, "z", properties.z),
    height = xml.as_number(object.element, "height", properties.height),
    custom = properties,
  }, object.element)
end

function classes.spawn(own, object)
  add(own, object, "grid", { x = object.x, y = object.y, heading_deg = object.heading_deg })
end

function classes.route(own, object)
  if #object.points < 2 then return "more than a point" end
  local routes = own.map.routes or {}
  local name = (object.name == "" or routes[object.name])
      and ("%s %s"):format(
        object.name == "" and "route" or object.name,
        object.element.attributes.id
      )
    or object.name
  draft.check(own, assert(map_schema.by_key.routes.of), object.points, object.element, "route")
  own.map.routes, routes[name] = routes, object.points
end

function classes.circuit(own, object)
  if #object.points < 3 or own.map.circuit then return "the only one, and a closed line" end
  local schema = map_schema.by_key.circuit
  -- Over tiles, the road has most likely been painted already.
  local circuit = with_properties(
    own,
    object,
    schema,
    { points = object.points, dressed = #own.sets == 0 or object.properties.theme ~= nil }
  )
  draft.check(own, schema, circuit, object.element, "circuit")
  own.map.circuit = circuit
end

---A `model`, or else its tile's picture, stood up on its lower edge.
function classes.prop(own, object)
  local tile, path = object.tile, object.properties.model
  local at = with_properties(
    own,
    object,
    assert(map_schema.by_key.grid.of),
    { x = object.x, y = object.y, heading_deg = object.heading_deg }
  )
  local model
  if type(path) == "string" and path ~= "" then
    model = {
      file = path:find(":") and path or xml.name_beside(object.element, path),
      length = xml.as_number(object.element, "length", object.properties.length),
      upright = true,
    }
  elseif tile and tile.file and is_box(object) then
    at.x, at.y = table.unpack(draft.point(own, shapes.at(object.outline.frame, 0.5, 1)))
    model, at.heading_deg =
      { file = tile.file, crop = tile.crop, length = object.length, upright = true }, 0
  else
    return "a tile, or have a `model`"
  end
  draft.add(own, "props", { model = { model }, at = { at } }, object.element)
end

return classes
