local pitch = require("lib/pitch")

local X, Y, GOAL = pitch.half_length, pitch.half_width, pitch.half_goal
local NET, CORNER, STRIPES = 4, 5, 12

---@param x1 number
---@param x2 number
---@param y number Half its width
---@return number[][]
local function band(x1, x2, y) return { { x1, -y }, { x2, -y }, { x2, y }, { x1, y } } end

---A terrace whose spectators face along its x.
---@param shirt string
---@return camber.ShapeDef[]
local function stand(shirt)
  local shapes = {}
  for row = 1, 4 do
    local x, z = -1.2 * row, 0.4 * row
    table.insert(shapes, { x = x, length = 1.2, width = 12, height = z, color = "concrete" })
    for seat = -5, 5 do
      local y, color = seat + math.random() * 0.4, math.random() < 0.7 and shirt or "white"
      table.insert(shapes, { x = x, y = y, z = z, length = 0.5, height = 0.6, color = color })
      table.insert(
        shapes,
        { shape = "ball", x = x, y = y, z = z + 0.6, length = 0.35, color = "skin" }
      )
    end
  end
  return shapes
end

local areas, walls, props, circle = {}, {}, {}, {}
for i = 1, STRIPES do
  local x = 2 * X * i / STRIPES - X
  areas[i] =
    { surface = i % 2 == 0 and "turf" or "stripe", points = band(x - 2 * X / STRIPES, x, Y) }
end
for i = 1, 40 do
  circle[i] = { 6 * math.cos(i * math.pi / 20), 6 * math.sin(i * math.pi / 20) }
end
local lines = {
  { points = circle, closed = true },
  { points = band(0, X, Y), closed = true },
  { points = band(-X, 0, Y), closed = true },
}

for _, team in ipairs(pitch.teams) do
  local side = -team.attack
  local line, back = side * X, side * (X + NET)
  table.insert(areas, { surface = "stripe", points = band(line, back, GOAL) })
  table.insert(lines, { points = band(line, side * (X - 10), GOAL + 5), closed = true })
  table.insert(lines, { points = band(line, side * (X - 4), GOAL + 1), closed = true })
  for y = -GOAL, GOAL do
    table.insert(lines, { points = { { line, y }, { back, y } }, width = 0.1 })
  end
  for x = line, back, side do
    table.insert(lines, { points = { { x, -GOAL }, { x, GOAL } }, width = 0.1 })
  end
  table.insert(walls, { points = band(line, back, GOAL), thickness = 0.4 })

  local stands = {}
  for _, flank in ipairs({ -1, 1 }) do
    -- The corners are cut off, so that the ball cannot lodge in one.
    local boards = {
      { 0, flank * Y },
      { side * (X - CORNER), flank * Y },
      { line, flank * (Y - CORNER) },
      { line, flank * GOAL },
    }
    table.insert(walls, { points = boards, thickness = 0.4, color = team.color })
    for x = 7, X, 13 do
      table.insert(stands, { x = side * x, y = flank * (Y + 1.5), heading_deg = -90 * flank })
    end
    table.insert(stands, { x = back + side, y = flank * 6.5, heading_deg = 90 + 90 * side })
  end
  table.insert(props, { model = stand(team.color), at = stands })
end

---@type camber.MapDef
return {
  name = "Stadium",
  ground = "base:paving",
  areas = areas,
  lines = lines,
  walls = walls,
  props = props,
}
