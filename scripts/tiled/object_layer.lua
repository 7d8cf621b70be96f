-- A layer of objects: their pictures, what their classes add, and what scripts are told of them.

local classes = require("tiled/classes")
local draft = require("tiled/draft")
local shapes = require("tiled/shapes")
local tables = require("tables")
local tilesets = require("tiled/tilesets")
local xml = require("tiled/xml")

local SHAPES = { ellipse = true, point = true, polygon = true, polyline = true, text = true }

---@param own camber.Draft
---@param object camber.Element
---@return camber.Element # with its template's attributes and shape, where it has none
---@return camber.Tileset[] # that its tile is from
---@return camber.Element? template
local function with_template(own, object)
  local path = object.attributes.template
  if not path then return object, own.sets end
  if not own.templates[path] then
    local root = xml.open_beside(object, path, "template")
    own.templates[path] = {
      sets = tilesets.of(root),
      object = xml.first(root, "object") or xml.fail(root, "the template has no <object>"),
    }
  end
  local template, merged = own.templates[path], tables.copy(object)
  merged.attributes, merged.children = tables.copy(template.object.attributes), {}
  if object.attributes.class or object.attributes.type then
    merged.attributes.class, merged.attributes.type = nil, nil
  end
  for name, value in pairs(object.attributes) do
    merged.attributes[name] = value
  end
  for _, child in ipairs(template.object.children) do
    if SHAPES[child.tag] then table.insert(merged.children, child) end
  end
  tables.append(merged.children, object.children)
  return merged, object.attributes.gid and own.sets or template.sets, template.object
end

---@param own camber.Draft
---@param given camber.Element
---@param offset camber.Vec
---@return camber.TiledObject
local function read(own, given, offset)
  local element, sets, template = with_template(own, given)
  local gid = xml.whole(element, "gid", 0, 0)
  local tile = gid & tilesets.NUMBER > 0 and tilesets.find(sets, gid, element) or nil
  local outline, properties =
    shapes.outline(element, tile), tables.copy(tile and tile.properties or {})
  if template then xml.properties(template, properties) end
  outline.frame.corner = outline.frame.corner + offset
  local middle = draft.point(own, shapes.at(outline.frame, 0.5, 0.5))
  return {
    element = element,
    outline = outline,
    tile = tile,
    name = element.attributes.name or "",
    properties = xml.properties(element, properties),
    points = draft.points(own, outline.points, offset),
    x = middle[1],
    y = middle[2],
    length = outline.frame.across:length() * own.metres,
    width = outline.frame.down:length() * own.metres,
    heading_deg = (180 - xml.number(element, "rotation", 0)) % 360 - 180,
  }
end

---@param object camber.TiledObject
---@param layer camber.Element
---@return string
local function class_of(object, layer)
  for _, class in ipairs({ xml.class(object.element), object.tile and object.tile.class or "" }) do
    if class ~= "" then return class end
  end
  return xml.class(layer)
end

---@param own camber.Draft
---@param layer camber.Element
---@param showing camber.Showing
---@param kept table what scripts are told of it
return function(own, layer, showing, kept)
  local drawn = {}
  kept.objects = {}
  for i, element in ipairs(xml.all(layer, "object")) do
    local object = read(own, element, showing.offset)
    local class, attributes = class_of(object, layer), object.element.attributes
    local known = classes[class:lower()]
    local needs = known and known(own, object)
    if needs then xml.warn(element, "this %s is left out: it must be %s", class, needs) end
    if object.tile then
      local frame = shapes.flipped(object.outline.frame, xml.whole(object.element, "gid", 0))
      draft.collide(own, object.tile, frame)
      local stands = known == classes.prop and not needs
      if not stands and attributes.visible ~= "0" then
        table.insert(
          drawn,
          { tile = object.tile, frame = frame, y = xml.number(object.element, "y", 0) }
        )
      end
    end
    kept.objects[i] = {
      id = tonumber(attributes.id),
      name = object.name,
      class = class,
      shape = object.outline.kind,
      properties = object.properties,
      x = object.x,
      y = object.y,
      heading_deg = object.heading_deg,
      points = object.points,
    }
  end
  if layer.attributes.draworder ~= "index" then
    table.sort(drawn, function(a, b) return a.y < b.y end)
  end
  for _, picture in ipairs(drawn) do
    draft.decal(own, picture.tile, picture.frame, showing)
  end
end
