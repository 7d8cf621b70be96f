-- The streets as a graph. A junction is a number, from 1, going east and then north. Traffic keeps to
-- the right.

local plan = require("lib/town/plan")

local streets = {}

local COLUMNS = #plan.xs
local TIGHT = 6 -- metres: the radius of a right turn

-- From a junction's middle to where its turns begin and end.
local MOUTH = plan.LANE + TIGHT

---@type camber.Vec[]
streets.junctions = {}
---@type integer[][]
streets.neighbours = {}

for row, y in ipairs(plan.ys) do
  for column, x in ipairs(plan.xs) do
    local number, near = #streets.junctions + 1, {}
    near[#near + 1] = column > 1 and number - 1 or nil
    near[#near + 1] = column < COLUMNS and number + 1 or nil
    near[#near + 1] = row > 1 and number - COLUMNS or nil
    near[#near + 1] = row < #plan.ys and number + COLUMNS or nil
    streets.junctions[number], streets.neighbours[number] = vec(x, y), near
  end
end

---@param from integer
---@param to integer
---@return camber.Vec
function streets.direction(from, to) return (streets.junctions[to] - streets.junctions[from]):unit() end

---The next junction that way, if there is one.
---@param from integer
---@param way camber.Vec
---@return integer?
function streets.beyond(from, way)
  for _, near in ipairs(streets.neighbours[from]) do
    if streets.direction(from, near):dot(way) > 0.9 then return near end
  end
end

---@param point camber.Vec
---@return integer
function streets.nearest(point)
  local best = 1
  for number, at in ipairs(streets.junctions) do
    if at:distance(point) < streets.junctions[best]:distance(point) then best = number end
  end
  return best
end

---A lane from one junction to the next, and the way through that toward a third.
---@class harbour.Leg
---@field from integer
---@field to integer
---@field onward integer
---@field start camber.Vec
---@field heading number
---@field straight number metres until the turn
---@field turn integer 1 for left, -1 for right, or 0
---@field length number

---@type fun(from: integer, to: integer, onward: integer): harbour.Leg
streets.leg = cache(function(from, to, onward)
  local way, at = streets.direction(from, to), streets.junctions[from]
  local turn = math.floor(way:cross(streets.direction(to, onward)) + 0.5)
  local straight = at:distance(streets.junctions[to]) - 2 * MOUTH
  local through = turn == 0 and 2 * MOUTH or (MOUTH + turn * plan.LANE) * math.pi / 2
  return {
    from = from,
    to = to,
    onward = onward,
    start = at + vec(MOUTH, -plan.LANE):rotate(way:angle()),
    heading = way:angle(),
    straight = straight,
    turn = turn,
    length = straight + through,
  }
end)

---Any way on but back.
---@param from integer
---@param to integer
---@return harbour.Leg
function streets.any_leg(from, to)
  local near, onward = streets.neighbours[to], from
  while onward == from do
    onward = near[math.random(#near)]
  end
  return streets.leg(from, to, onward)
end

---It goes straight on past either end.
---@param leg harbour.Leg
---@param distance number
---@param left number metres from the lane's middle
---@return number x
---@return number y
---@return number heading
function streets.along(leg, distance, left)
  local ahead, aside, turned = distance, left, 0
  if leg.turn ~= 0 and distance > leg.straight then
    local radius = MOUTH + leg.turn * plan.LANE
    local angle, past =
      math.min((distance - leg.straight) / radius, math.pi / 2), math.max(distance - leg.length, 0)
    local own = radius - leg.turn * left
    ahead, aside, turned =
      leg.straight + own * math.sin(angle),
      leg.turn * (radius - own * math.cos(angle) + past),
      leg.turn * angle
  end
  local cosine, sine = math.cos(leg.heading), math.sin(leg.heading)
  return leg.start.x + ahead * cosine - aside * sine,
    leg.start.y + ahead * sine + aside * cosine,
    leg.heading + turned
end

---The nearest point on the middle of a street, and the junctions at its ends.
---@param point camber.Vec
---@return camber.Vec
---@return integer[]
function streets.locate(point)
  local best, ends = nil, {}
  for from, at in ipairs(streets.junctions) do
    for _, to in ipairs(streets.neighbours[from]) do
      local way = streets.direction(from, to)
      local near = at
        + way * math.clamp((point - at):dot(way), 0, at:distance(streets.junctions[to]))
      if not best or near:distance(point) < best:distance(point) then
        best, ends = near, { from, to }
      end
    end
  end
  return best, --[[@as camber.Vec]]
    ends
end

---The shortest way by the streets. On a grid, that is never more than one corner between junctions.
---@param from camber.Vec
---@param to camber.Vec
---@return camber.Vec[] points
---@return number metres
function streets.route(from, to)
  local start, exits = streets.locate(from)
  local finish, entries = streets.locate(to)
  if exits[1] == entries[1] and exits[2] == entries[2] then
    return { start, finish }, start:distance(finish)
  end
  local best, least = {}, math.huge
  for _, exit in ipairs(exits) do
    for _, entry in ipairs(entries) do
      local a, b = streets.junctions[exit], streets.junctions[entry]
      local metres = start:distance(a)
        + math.abs(a.x - b.x)
        + math.abs(a.y - b.y)
        + b:distance(finish)
      -- It goes on the way that it came for as long as it can, so the route holds still as it is driven.
      local corner = start.y == a.y and vec(b.x, a.y) or vec(a.x, b.y)
      if metres < least - 1e-6 then
        best, least = { start, a, corner, b, finish }, metres
      end
    end
  end
  return best, least
end

return streets
