-- A map's tilesets, and the tile that each of its numbers stands for.

local xml = require("tiled/xml")

---@class camber.Tileset
---@field first integer the map's number for its first tile
---@field element camber.Element
---@field described table<integer, camber.Element> the tiles that have elements of their own
---@field tiles table<integer, camber.Tile> those that have been asked for

---@class camber.Picture
---@field file? string
---@field crop? integer[]
---@field clear? string
---@field plain? boolean it is all white, to be tinted

---@class camber.Tile: camber.Picture
---@field set camber.Tileset
---@field id integer in that
---@field crop integer[] x, y, width and height in its picture
---@field offset camber.Vec in pixels
---@field class string
---@field properties table<string, any>
---@field shapes camber.Element[] for collision
---@field element camber.Element

local tilesets = { FLIPS = 0xe0000000, NUMBER = 0x0fffffff }

---@param owner camber.Element a map or a template
---@return camber.Tileset[]
function tilesets.of(owner)
  local sets = {}
  for i, reference in ipairs(xml.all(owner, "tileset")) do
    local path = reference.attributes.source
    local element = path and xml.open_beside(reference, path, "tileset") or reference
    sets[i] =
      { first = xml.whole(reference, "firstgid", 1), element = element, described = {}, tiles = {} }
    for _, tile in ipairs(xml.all(element, "tile")) do
      sets[i].described[xml.whole(tile, "id", 0)] = tile
    end
  end
  table.sort(sets, function(a, b) return a.first < b.first end)
  return sets
end

---@param set camber.Tileset
---@param id integer
---@return camber.Element? image
---@return integer[] crop
local function picture_of(set, id)
  local element, own = set.element, set.described[id]
  local width, height =
    xml.whole(element, "tilewidth", 0, 1), xml.whole(element, "tileheight", 0, 1)
  local image = xml.first(own, "image")
  if own and image then
    width, height = xml.whole(image, "width", 0, width), xml.whole(image, "height", 0, height)
    return image,
      {
        xml.whole(own, "x", 0, 0),
        xml.whole(own, "y", 0, 0),
        xml.whole(own, "width", 0, width),
        xml.whole(own, "height", 0, height),
      }
  end
  image = xml.first(element, "image")
  local margin, spacing = xml.whole(element, "margin", 0, 0), xml.whole(element, "spacing", 0, 0)
  local fit = image
      and (xml.whole(image, "width", 0, 0) - margin + spacing) // math.max(width + spacing, 1)
    or 0
  local columns = xml.whole(element, "columns", 0, 0)
  columns = math.max(columns > 0 and columns or fit, 1)
  return image,
    {
      margin + id % columns * (width + spacing),
      margin + id // columns * (height + spacing),
      width,
      height,
    }
end

---An animation shows its first frame.
---@param set camber.Tileset
---@param id integer
---@return camber.Tile
local function make(set, id)
  local own, offset = set.described[id], xml.first(set.element, "tileoffset")
  local frame = xml.first(xml.first(own, "animation"), "frame")
  local image, crop = picture_of(set, frame and xml.whole(frame, "tileid", 0) or id)
  local path = image and image.attributes.source
  crop[3], crop[4] = math.max(crop[3], 1), math.max(crop[4], 1)
  return {
    set = set,
    id = id,
    file = image and path and xml.name_beside(image, path),
    crop = crop,
    clear = image and xml.color(image.attributes.trans),
    offset = offset and vec(xml.number(offset, "x", 0), xml.number(offset, "y", 0)) or vec(0, 0),
    class = own and xml.class(own) or "",
    properties = own and xml.properties(own) or {},
    shapes = xml.all(xml.first(own, "objectgroup"), "object"),
    element = own or set.element,
  }
end

---@param sets camber.Tileset[]
---@param gid integer with its flips
---@param user camber.Element
---@return camber.Tile
function tilesets.find(sets, gid, user)
  local number, found = gid & tilesets.NUMBER, nil
  for _, set in ipairs(sets) do
    if set.first <= number then found = set end
  end
  if not found then return xml.fail(user, "tile %d is in none of its tilesets", number) end
  local id = number - found.first
  found.tiles[id] = found.tiles[id] or make(found, id)
  return found.tiles[id]
end

return tilesets
