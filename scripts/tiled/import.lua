-- Makes a map's keys from a Tiled map. docs/tiled.md says what becomes of each part of one.

local draft = require("tiled/draft")
local faults = require("loader/faults")
local map_schema = require("schema/map")
local media = require("loader/media")
local object_layer = require("tiled/object_layer")
local tile_layer = require("tiled/tile_layer")
local tilesets = require("tiled/tilesets")
local xml = require("tiled/xml")

local PIXELS_PER_METRE = 12
local ROOM, TRIES, GOLDEN_ANGLE = 6, 300, 2.4 -- metres round a starting place; radians
local MOST_REPEATS = 1 << 16
-- The map's properties that are keys of ours.
local KEYS = { "name", "description", "hour", "rain", "snow", "music" }

---@param color string
---@return number[] # red, green, blue and alpha, from 0 to 1
local function channels_of(color)
  local channels = {}
  for i = 1, 4 do
    channels[i] = tonumber((color .. "ff"):sub(2 * i, 2 * i + 1), 16) / 255
  end
  return channels
end

---@param outer camber.Showing
---@param layer camber.Element
---@return camber.Showing
local function showing_of(outer, layer)
  local tint = channels_of(xml.color(layer.attributes.tintcolor) or "#ffffff")
  for i = 1, 4 do
    tint[i] = outer.tint[i] * tint[i]
  end
  tint[4] = tint[4] * xml.number(layer, "opacity", 1)
  return {
    offset = outer.offset + vec(xml.number(layer, "offsetx", 0), xml.number(layer, "offsety", 0)),
    tint = tint,
    visible = outer.visible and layer.attributes.visible ~= "0",
  }
end

---@param from number
---@param size number
---@param low number
---@param high number
---@return number first
---@return integer count
local function repeats_over(from, size, low, high)
  local first = from - math.ceil((from - low) / size) * size
  return first, math.max(math.ceil((high - first) / size), 1)
end

---@param own camber.Draft
---@param layer camber.Element
---@param showing camber.Showing
local function image_layer(own, layer, showing)
  local image = xml.first(layer, "image")
  if not image or (image.attributes.source or "") == "" then return end
  local file = xml.name_beside(image, image.attributes.source)
  local made = media.try("image", file, layer.source.map)
  local size = made and vec(made.x, made.y)
    or vec(xml.whole(image, "width", 1, 64), xml.whole(image, "height", 1, 64))
  local x, y, columns, rows = showing.offset.x, showing.offset.y, 1, 1
  if layer.attributes.repeatx == "1" then
    x, columns = repeats_over(x, size.x, own.extent[1].x, own.extent[2].x)
  end
  if layer.attributes.repeaty == "1" then
    y, rows = repeats_over(y, size.y, own.extent[1].y, own.extent[2].y)
  end
  if 1.0 * columns * rows > MOST_REPEATS then
    xml.fail(layer, "its image would be repeated more than %d times", MOST_REPEATS)
  end
  local number = draft.picture(
    own,
    { file = file, clear = xml.color(image.attributes.trans) },
    vec(1, 1),
    vec(0, 0)
  )
  draft.grid(
    own,
    { corner = vec(x, y), across = vec(size.x, 0), down = vec(0, size.y) },
    columns,
    ("<I4"):pack(number):rep(columns * rows),
    showing
  )
end

local LAYERS = { layer = tile_layer, objectgroup = object_layer, imagelayer = image_layer }

---@param own camber.Draft
---@param group camber.Element
---@param outer camber.Showing
---@param infinite boolean
local function add_layers(own, group, outer, infinite)
  for _, layer in ipairs(group.children) do
    if layer.tag == "group" then
      add_layers(own, layer, showing_of(outer, layer), infinite)
    elseif LAYERS[layer.tag] then
      local showing = showing_of(outer, layer)
      local kept = {
        name = layer.attributes.name or "",
        class = xml.class(layer),
        properties = xml.properties(layer),
        visible = showing.visible,
      }
      table.insert(own.map.custom.tiled.layers, kept)
      LAYERS[layer.tag](own, layer, showing, kept, infinite)
    end
  end
end

---@param own camber.Draft
---@param root camber.Element
---@param properties table<string, any>
local function take_keys(own, root, properties)
  for _, key in ipairs(KEYS) do
    local schema, value = map_schema.by_key[key], properties[key]
    value = schema.type == "number" and tonumber(value) or value
    -- Another game's word of the same name is left to scripts.
    local ours = type(value) == (schema.type == "number" and "number" or "string") and value ~= ""
    if ours and (key ~= "music" or media.locate(value, root.source.map) and value:find(":")) then
      draft.check(own, schema, value, xml.first(root, "properties") or root, key)
      own.map[key] = value
    end
  end
  own.map.ground = draft.surface(own, properties.ground, root)
  for id in tostring(properties.vehicles or ""):gmatch("[%w_%-]+:[^%s,]+") do
    own.map.vehicles = own.map.vehicles or {}
    table.insert(own.map.vehicles, id)
  end
end

---For a map that says nowhere to start: near its middle, and clear of the box round each wall.
---@param own camber.Draft
---@return { x: number, y: number }
local function clear_place(own)
  local middle = vec(table.unpack(draft.point(own, (own.extent[1] + own.extent[2]) / 2)))
  local boxes = {}
  for i, wall in ipairs(own.map.walls or {}) do
    local low, high = vec(table.unpack(wall.points[1])), vec(table.unpack(wall.points[1]))
    for _, point in ipairs(wall.points) do
      low, high =
        vec(math.min(low.x, point[1]), math.min(low.y, point[2])),
        vec(math.max(high.x, point[1]), math.max(high.y, point[2]))
    end
    boxes[i] = { low.x - ROOM, low.y - ROOM, high.x + ROOM, high.y + ROOM }
  end
  for try = 0, TRIES do
    local x, y = (middle + vec(2 * math.sqrt(try), 0):rotate(GOLDEN_ANGLE * try)):unpack()
    local i = #boxes
    while i > 0 and (x < boxes[i][1] or y < boxes[i][2] or x > boxes[i][3] or y > boxes[i][4]) do
      i = i - 1
    end
    if i == 0 then return { x = x, y = y } end
  end
  return { x = middle.x, y = middle.y }
end

---@param root camber.Element
---@return table
local function convert(root)
  local orientation = root.attributes.orientation or "orthogonal"
  if orientation ~= "orthogonal" then
    xml.fail(root, "the map is %.20s, and only orthogonal maps can be used", orientation)
  end
  local properties, infinite = xml.properties(root), root.attributes.infinite == "1"
  local scale = properties.pixels_per_metre == nil and PIXELS_PER_METRE
    or tonumber(properties.pixels_per_metre)
  if not (scale and scale >= 0.01 and scale <= 1000) then
    return xml.fail(root, "pixels_per_metre must be a number from 0.01 to 1000")
  end
  local cell = vec(xml.whole(root, "tilewidth", 1), xml.whole(root, "tileheight", 1))
  local size = vec(cell.x * xml.whole(root, "width", 0), cell.y * xml.whole(root, "height", 0))
  local kept =
    { properties = properties, layers = {}, tiles = {}, cell = { cell.x / scale, cell.y / scale } }
  ---@type camber.Draft
  local own = {
    map = {
      name = root.source.file.path:match("([^/]-)%.[^./]*$"),
      tiling = { tiles = {}, grids = {} },
      custom = { tiled = kept },
    },
    mod = root.source.file.mod.id,
    sets = tilesets.of(root),
    cell = cell,
    origin = infinite and vec(0, 0) or size / 2,
    metres = 1 / scale,
    extent = { vec(0, 0), size },
    numbers = {},
    templates = {},
    unknown = {},
  }
  take_keys(own, root, properties)
  local all = { offset = vec(0, 0), tint = { 1, 1, 1, 1 }, visible = true }
  local background = xml.color(root.attributes.backgroundcolor)
  if background then
    local wash = { offset = all.offset, tint = channels_of(background), visible = true }
    draft.decal(
      own,
      { plain = true },
      { corner = vec(0, 0), across = vec(size.x, 0), down = vec(0, size.y) },
      wash
    )
  end
  add_layers(own, root, all, infinite)
  if not own.map.grid and not own.map.circuit then
    draft.add(own, "grid", clear_place(own), root)
  end
  return own.map
end

---@param file camber.File
---@return table? keys
---@return camber.Fault? fault
return function(file)
  local text, fault = faults.read(file)
  if not text then return nil, faults.at(file, fault.message) end
  local source = {
    file = file,
    map = file,
    name = file.mod.id .. ":" .. (file.mod.index and file.path or file.path:match("[^/]*$")),
  }
  local ok, keys = native.protect(
    file.mod.label,
    file.path,
    function() return convert(xml.parse(source, text, "map")) end
  )
  return ok and keys or nil, not ok and keys or nil
end
