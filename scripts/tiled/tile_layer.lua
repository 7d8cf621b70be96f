-- A layer of tiles: its picture, and the surfaces and solids that its tiles' properties give.

local draft = require("tiled/draft")
local shapes = require("tiled/shapes")
local tilesets = require("tiled/tilesets")
local xml = require("tiled/xml")

local MOST_CELLS = 1 << 24
local EMPTY = "\0\0\0\0"

---@class camber.Cells
---@field x integer of its first, in the map's cells
---@field y integer
---@field columns integer
---@field rows integer
---@field cells string Tiled's numbers, four bytes each

---@param holder camber.Element a layer's data, or a chunk of that
---@param data camber.Element
---@param count integer
---@return string
local function decode(holder, data, count)
  local encoding, text = data.attributes.encoding, holder.text
  if not encoding then
    local numbers = {}
    for i, tile in ipairs(xml.all(holder, "tile")) do
      numbers[i] = xml.whole(tile, "gid", 0, 0)
    end
    encoding, text = "csv", table.concat(numbers, ",")
  end
  local cells, fault = native.tile_data(text, encoding, data.attributes.compression or "", count)
  return cells or xml.fail(holder, "%s", fault.message)
end

---An infinite map's chunks are joined into one grid.
---@param layer camber.Element
---@param infinite boolean
---@return camber.Cells
local function read(layer, infinite)
  local data = xml.first(layer, "data") or xml.fail(layer, "the layer has no <data>")
  local chunks = {}
  if not infinite and not xml.first(data, "chunk") then
    local columns, rows = xml.whole(layer, "width", 0), xml.whole(layer, "height", 0)
    return {
      x = 0,
      y = 0,
      columns = columns,
      rows = rows,
      cells = decode(data, data, math.floor(math.min(1.0 * columns * rows, 2 ^ 31))),
    }
  end
  local low, high
  for i, chunk in ipairs(xml.all(data, "chunk")) do
    local at = vec(xml.whole(chunk, "x", -MOST_CELLS), xml.whole(chunk, "y", -MOST_CELLS))
    local size = vec(xml.whole(chunk, "width", 1), xml.whole(chunk, "height", 1))
    low, high = low or at, high or at
    low, high =
      vec(math.min(low.x, at.x), math.min(low.y, at.y)),
      vec(math.max(high.x, at.x + size.x), math.max(high.y, at.y + size.y))
    if (high.x - low.x) * (high.y - low.y) > MOST_CELLS then
      xml.fail(chunk, "the box round a layer's chunks may hold %d cells", MOST_CELLS)
    end
    chunks[i] = {
      x = math.floor(at.x),
      y = math.floor(at.y),
      width = math.floor(size.x),
      cells = decode(chunk, data, math.floor(size.x * size.y)),
    }
  end
  if not low then return { x = 0, y = 0, columns = 0, rows = 0, cells = "" } end
  local grid, rows =
    {
      x = math.floor(low.x),
      y = math.floor(low.y),
      columns = math.floor(high.x - low.x),
      rows = math.floor(high.y - low.y),
    }, {}
  for row = 1, grid.rows do
    rows[row] = EMPTY:rep(grid.columns)
  end
  for _, chunk in ipairs(chunks) do
    local bytes, before = 4 * chunk.width, 4 * (chunk.x - grid.x)
    for row = 1, #chunk.cells // bytes do
      local at = chunk.y - grid.y + row
      rows[at] = rows[at]:sub(1, before)
        .. chunk.cells:sub((row - 1) * bytes + 1, row * bytes)
        .. rows[at]:sub(before + bytes + 1)
    end
  end
  grid.cells = table.concat(rows)
  return grid
end

---@class camber.Traits of a tile in one layer
---@field tile camber.Tile
---@field size camber.Vec that it is drawn, in pixels
---@field number integer in the tiling
---@field surface? string
---@field solid? number its height

---@param own camber.Draft
---@param tile camber.Tile
---@param common table<string, any> the layer's properties
---@return camber.Traits
local function traits_of(own, tile, common)
  local properties, size = tile.properties, vec(tile.crop[3], tile.crop[4])
  if tile.set.element.attributes.tilerendersize == "grid" then size = own.cell end
  local function in_cells(pixels) return vec(pixels.x / own.cell.x, pixels.y / own.cell.y) end
  local solid = properties.solid == nil and common.solid or properties.solid
  return {
    tile = tile,
    size = size,
    number = draft.picture(own, tile, in_cells(size), in_cells(tile.offset)),
    surface = draft.surface(own, properties.surface or common.surface, tile.element),
    solid = xml.as_flag(solid)
        and (xml.as_number(tile.element, "height", properties.height or common.height) or 1)
      or nil,
  }
end

---Calls `found` for each run of equal values in each line. Lines and places count from 0.
---@param lines integer
---@param length integer
---@param value fun(line: integer, place: integer): any
---@param found fun(line: integer, from: integer, to: integer, value: any)
local function each_run(lines, length, value, found)
  for line = 0, lines - 1 do
    local from, current = 0, nil
    for place = 0, length do
      local next_value = place < length and value(line, place) or nil
      if next_value ~= current then
        if current then found(line, from, place, current) end
        from, current = place, next_value
      end
    end
  end
end

---@alias camber.TraitsAt fun(column: integer, row: integer): camber.Traits?, integer?

---Runs that lie under each other are joined.
---@param own camber.Draft
---@param layer camber.Element
---@param grid camber.Cells
---@param frame camber.Placing
---@param at camber.TraitsAt
local function add_surfaces(own, layer, grid, frame, at)
  local boxes, open = {}, {}
  each_run(
    grid.rows,
    grid.columns,
    function(row, column) return (at(column, row) or {}).surface end,
    function(row, from, to, surface)
      local box = open[from]
      if not (box and box.to == to and box.surface == surface and box.bottom == row) then
        box = { from = from, to = to, top = row, surface = surface }
        boxes[#boxes + 1], open[from] = box, box
      end
      box.bottom = row + 1
    end
  )
  for _, box in ipairs(boxes) do
    local corners = {
      shapes.at(frame, box.from, box.top),
      shapes.at(frame, box.to, box.top),
      shapes.at(frame, box.to, box.bottom),
      shapes.at(frame, box.from, box.bottom),
    }
    draft.add(
      own,
      "areas",
      { surface = box.surface, points = draft.points(own, corners), hidden = true },
      layer
    )
  end
end

---One wall along each straight edge, so that nothing catches on the joints between tiles.
---@param own camber.Draft
---@param layer camber.Element
---@param grid camber.Cells
---@param frame camber.Placing
---@param at camber.TraitsAt
local function add_solids(own, layer, grid, frame, at)
  for _, across in ipairs({ true, false }) do
    local function height(line, place)
      return (at(across and place or line, across and line or place) or {}).solid or 0
    end
    local function edge(line, place)
      local before, after = height(line - 1, place), height(line, place)
      return before ~= after and math.max(before, after) or nil
    end
    each_run(
      (across and grid.rows or grid.columns) + 1,
      across and grid.columns or grid.rows,
      edge,
      function(line, from, to, tall)
        local ends = across and { shapes.at(frame, from, line), shapes.at(frame, to, line) }
          or { shapes.at(frame, line, from), shapes.at(frame, line, to) }
        draft.add(
          own,
          "walls",
          { points = draft.points(own, ends), height = tall, thickness = 0.05, hidden = true },
          layer
        )
      end
    )
  end
end

---@param own camber.Draft
---@param grid camber.Cells
---@param frame camber.Placing
---@param at camber.TraitsAt
local function add_shapes(own, grid, frame, at)
  for cell = 0, grid.rows * grid.columns - 1 do
    local column, row = cell % grid.columns, cell // grid.columns
    local traits, gid = at(column, row)
    if traits and gid and traits.tile.shapes[1] then
      local size = gid & 0x20000000 ~= 0 and vec(traits.size.y, traits.size.x) or traits.size
      local corner = shapes.at(frame, column, row + 1) - vec(0, size.y) + traits.tile.offset
      draft.collide(
        own,
        traits.tile,
        shapes.flipped({ corner = corner, across = vec(size.x, 0), down = vec(0, size.y) }, gid)
      )
    end
  end
end

---@param own camber.Draft
---@param layer camber.Element
---@param showing camber.Showing
---@param kept table what scripts are told of it
---@param infinite boolean
return function(own, layer, showing, kept, infinite)
  local grid, known, renumbered, any = read(layer, infinite), {}, { [EMPTY] = EMPTY }, {}
  local frame = {
    corner = showing.offset + vec(grid.x * own.cell.x, grid.y * own.cell.y),
    across = vec(own.cell.x, 0),
    down = vec(0, own.cell.y),
  }
  local drawn = grid.cells:gsub("....", function(bytes)
    if renumbered[bytes] then return renumbered[bytes] end
    local gid = ("<I4"):unpack(bytes)
    local number = gid & tilesets.NUMBER
    if number == 0 then return EMPTY end
    local traits = known[number]
      or traits_of(own, tilesets.find(own.sets, gid, layer), kept.properties)
    known[number], renumbered[bytes] = traits, ("<I4"):pack(gid & tilesets.FLIPS | traits.number)
    any = {
      surface = any.surface or traits.surface,
      solid = any.solid or traits.solid,
      shape = any.shape or traits.tile.shapes[1],
    }
    own.map.custom.tiled.tiles[number] =
      { class = traits.tile.class, properties = traits.tile.properties }
    return renumbered[bytes]
  end)
  draft.grid(own, frame, grid.columns, drawn, showing)

  ---@type camber.TraitsAt
  local function at(column, row)
    if column < 0 or row < 0 or column >= grid.columns or row >= grid.rows then return nil end
    local gid = ("<I4"):unpack(grid.cells, 4 * (row * grid.columns + column) + 1)
    return known[gid & tilesets.NUMBER], gid
  end
  if any.surface then add_surfaces(own, layer, grid, frame, at) end
  if any.solid then add_solids(own, layer, grid, frame, at) end
  if any.shape then add_shapes(own, grid, frame, at) end

  kept.x, kept.y = table.unpack(draft.point(own, frame.corner))
  kept.columns, kept.rows, kept.cells = grid.columns, grid.rows, grid.cells
  if infinite and grid.rows > 0 then
    own.extent = { frame.corner, shapes.at(frame, grid.columns, grid.rows) }
  end
end
