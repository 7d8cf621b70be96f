-- Draws a circuit's centre line as straights joined by arcs.

---@class base.Layout
local layout = {}

local STEP = 4 -- metres between points

---@class base.Corner
---@field [1] number x
---@field [2] number y
---@field radius? number
---@field width? number of the road there

---@param from base.Corner
---@param to base.Corner
---@return number
local function heading(from, to) return math.atan(to[2] - from[2], to[1] - from[1]) end

---@param points number[][]
---@param to number[] x, y and width
local function add_straight(points, to)
  local from = points[#points]
  local steps = math.ceil(math.sqrt((to[1] - from[1]) ^ 2 + (to[2] - from[2]) ^ 2) / STEP)
  for step = 1, steps do
    local point = {}
    for i = 1, 3 do
      point[i] = from[i] + (to[i] - from[i]) * step / steps
    end
    points[#points + 1] = point
  end
end

---The first corner is the start line: put it on a straight, with no radius.
---@param corners base.Corner[] where the straights would meet, in driving order
---@param width number of the road, where a corner gives none
---@return number[][] points for a map's `circuit`
function layout.rounded(corners, width)
  local start = { corners[1][1], corners[1][2], corners[1].width or width }
  local points = { start }
  for i = 2, #corners do
    local corner = corners[i]
    local facing = heading(corners[i - 1], corner)
    local turn = (heading(corner, corners[i % #corners + 1]) - facing + math.pi) % (2 * math.pi)
      - math.pi
    local radius, road = (corner.radius or 20) * (turn < 0 and -1 or 1), corner.width or width
    local lead_in = radius * math.tan(turn / 2)
    local x, y = corner[1] - lead_in * math.cos(facing), corner[2] - lead_in * math.sin(facing)
    add_straight(points, { x, y, road })

    local steps = math.ceil(radius * turn / STEP)
    for step = 1, steps do
      local angle = facing + turn * step / steps
      points[#points + 1] = {
        x + radius * (math.sin(angle) - math.sin(facing)),
        y - radius * (math.cos(angle) - math.cos(facing)),
        road,
      }
    end
  end
  add_straight(points, start)
  return points
end

return layout
