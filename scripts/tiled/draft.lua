-- A map's definition, as it is made from a Tiled map.

local check = require("schema/check")
local complete = require("schema/complete")
local index = require("loader/index")
local map_schema = require("schema/map")
local shapes = require("tiled/shapes")
local xml = require("tiled/xml")

---@class camber.Draft
---@field map table
---@field mod string
---@field sets camber.Tileset[]
---@field cell camber.Vec in pixels
---@field origin camber.Vec the pixel at the world's
---@field metres number in a pixel
---@field extent camber.Vec[] the top left and bottom right of the map, in pixels
---@field numbers table<camber.Picture, integer> in its `tiling`
---@field templates table<string, table>
---@field unknown table<string, true> surfaces that have been warned of

---What a layer takes from its groups, with its own.
---@class camber.Showing
---@field offset camber.Vec
---@field tint number[] red, green, blue and alpha, from 0 to 1
---@field visible boolean

local draft = {}

local MOST = 100000 -- in any one list

---@param own camber.Draft
---@param pixel camber.Vec
---@return number[] # in metres
function draft.point(own, pixel)
  return { (pixel.x - own.origin.x) * own.metres, (own.origin.y - pixel.y) * own.metres }
end

---@param own camber.Draft
---@param pixels camber.Vec[]
---@param offset? camber.Vec
---@return number[][]
function draft.points(own, pixels, offset)
  local points = {}
  for i, pixel in ipairs(pixels) do
    points[i] = draft.point(own, offset and pixel + offset or pixel)
  end
  return points
end

---Checks it now, while its line is known.
---@param own camber.Draft
---@param schema camber.Field
---@param value any
---@param element camber.Element
---@param what string
function draft.check(own, schema, value, element, what)
  local checker = index.checker(own.mod)
  local clean = check.value(schema, value, checker)
  if not checker.problems[1] then complete(schema, clean, checker) end
  if checker.problems[1] then xml.fail(element, "%s: %s", what, checker.problems[1].message) end
end

---@param own camber.Draft
---@param key string one of the map's lists
---@param entry table
---@param element camber.Element
function draft.add(own, key, entry, element)
  draft.check(own, assert(map_schema.by_key[key].of), entry, element, key)
  own.map[key] = own.map[key] or {}
  table.insert(own.map[key], entry)
  if #own.map[key] > MOST then
    xml.fail(element, "the map would have more than %d %s", MOST, key)
  end
end

---The mod's own, else the base mod's. Another game's word is only a warning.
---@param own camber.Draft
---@param name any
---@param element camber.Element
---@return string?
function draft.surface(own, name, element)
  if name == nil or name == "" then return nil end
  name = tostring(name)
  local id, problem = index.resolve("surfaces", name, own.mod)
  id = id or index.resolve("surfaces", name:lower(), "base")
  if not id and not own.unknown[name] then xml.warn(element, "%s", problem) end
  own.unknown[name] = not id or nil
  return id
end

---@param own camber.Draft
---@param tile camber.Picture
---@param size camber.Vec in cells
---@param offset camber.Vec
---@return integer # its number in the tiling
function draft.picture(own, tile, size, offset)
  local tiles = own.map.tiling.tiles
  tiles[#tiles + 1] = {
    file = tile.file,
    crop = tile.crop,
    clear = tile.clear,
    plain = tile.plain,
    size = { size:unpack() },
    offset = { offset:unpack() },
  }
  return #tiles
end

---@param own camber.Draft
---@param frame camber.Placing of its first cell, in pixels
---@param columns integer
---@param cells string
---@param showing camber.Showing
function draft.grid(own, frame, columns, cells, showing)
  if not showing.visible then return end
  local tint, grids = "#", own.map.tiling.grids
  for i = 1, 4 do
    tint = tint .. ("%02x"):format(math.floor(255 * math.clamp(showing.tint[i], 0, 1) + 0.5))
  end
  grids[#grids + 1] = {
    corner = draft.point(own, frame.corner),
    across = { frame.across.x * own.metres, -frame.across.y * own.metres },
    down = { frame.down.x * own.metres, -frame.down.y * own.metres },
    columns = columns,
    cells = cells,
    tint = tint,
  }
end

---One picture, filling a frame.
---@param own camber.Draft
---@param tile camber.Picture
---@param frame camber.Placing
---@param showing camber.Showing
function draft.decal(own, tile, frame, showing)
  own.numbers[tile] = own.numbers[tile] or draft.picture(own, tile, vec(1, 1), vec(0, 0))
  draft.grid(own, frame, 1, ("<I4"):pack(own.numbers[tile]), showing)
end

---A tile's collision shapes: each is an unseen wall, or with a `surface`, a patch of that.
---@param own camber.Draft
---@param tile camber.Tile
---@param frame camber.Placing that it is drawn in, with its flips
function draft.collide(own, tile, frame)
  for _, object in ipairs(tile.shapes) do
    local outline, properties, pixels = shapes.outline(object), xml.properties(object), {}
    for i, point in ipairs(outline.points) do
      pixels[i] = shapes.at(frame, point.x / tile.crop[3], point.y / tile.crop[4])
    end
    local points, surface =
      draft.points(own, pixels), draft.surface(own, properties.surface, object)
    if surface and #points >= 3 then
      draft.add(own, "areas", { surface = surface, points = points, hidden = true }, object)
    elseif #points >= 2 and not properties.surface then
      local height = xml.as_number(object, "height", properties.height)
        or xml.as_number(tile.element, "height", tile.properties.height)
      draft.add(
        own,
        "walls",
        { points = points, closed = outline.kind ~= "polyline", height = height, hidden = true },
        object
      )
    end
  end
end

return draft
