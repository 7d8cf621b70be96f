-- The racing line round a circuit, and how fast a vehicle can take it. Both are cached, so every
-- car shares them.

local hands = require("lib/hands")

local line = {}
local SPACING = 3 -- metres between points, roughly
local COARSEST = 16 -- points apart, in the first pass
local SWEEPS = 60
local INSIDE_SHARE = 0.6 -- of the way to the middle of a bend, where offsets stop making sense

---Lists run round the lap from 1, `step` metres apart along the centre line.
---@class base.Line
---@field step number
---@field offset number[]
---@field curvature number[]
---@field length number[] to the next point
---@field low number[] the furthest right that a car's centre should go
---@field high number[] and left

---@param path base.Line
---@param values number[] one of its lists, or a list of speeds
---@param distance number along the circuit
---@return number
function line.at(path, values, distance)
  local place, count = distance / path.step, #path.offset
  local whole = math.floor(place)
  local here = values[whole % count + 1]
  return here + (values[(whole + 1) % count + 1] - here) * (place - whole)
end

---@param circuit camber.Circuit
---@param count integer
---@param margin number
---@return table[]
local function survey(circuit, count, margin)
  local nodes = {}
  for i = 0, count - 1 do
    local distance = i * circuit.length / count
    local x, y, heading = circuit:at(distance)
    local right, left = circuit:widths(distance)
    local middle, bend = (left - right) / 2, circuit:curvature(distance)
    local low, high = math.min(margin - right, middle), math.max(left - margin, middle)
    if bend * high > INSIDE_SHARE then high = math.max(INSIDE_SHARE / bend, low) end
    if bend * low > INSIDE_SHARE then low = math.min(INSIDE_SHARE / bend, high) end
    nodes[i] = {
      cx = x,
      cy = y,
      nx = -math.sin(heading),
      ny = math.cos(heading),
      low = low,
      high = high,
      x = x,
      y = y,
      offset = 0,
    }
  end
  return nodes
end

---Slides each of some nodes across the road to where the curve through its neighbours would pass.
---@param nodes table[]
---@param count integer
---@param first integer
---@param stride integer between the nodes that move
---@param near integer how far off the nearer neighbours are
---@param far integer and the further
---@param weight number of the nearer; the further have the rest of a half
local function fit(nodes, count, first, stride, near, far, weight)
  local rest = 0.5 - weight
  for i = first, count - 1, stride do
    local node = nodes[i]
    local a, b, c, d =
      nodes[(i - far) % count],
      nodes[(i - near) % count],
      nodes[(i + near) % count],
      nodes[(i + far) % count]
    local x, y =
      weight * (b.x + c.x) + rest * (a.x + d.x), weight * (b.y + c.y) + rest * (a.y + d.y)
    local offset = (x - node.cx) * node.nx + (y - node.cy) * node.ny
    offset = offset < node.low and node.low or offset > node.high and node.high or offset
    node.offset, node.x, node.y = offset, node.cx + offset * node.nx, node.cy + offset * node.ny
  end
end

---Minimises the squared second difference, which is the bending, from a coarse spacing to a fine.
---@param nodes table[]
---@param count integer
local function straighten(nodes, count)
  local stride = COARSEST
  while stride > 1 and count // stride < 16 do
    stride = stride // 2
  end
  while stride >= 1 do
    for _ = 1, SWEEPS do
      fit(nodes, count, 0, stride, stride, 2 * stride, 4 / 6)
    end
    -- The points between start on the cubic through their four neighbours.
    if stride > 1 then
      fit(nodes, count, stride // 2, stride, stride // 2, 3 * stride // 2, 9 / 16)
    end
    stride = stride // 2
  end
end

---@param a table
---@param b table
---@return number
local function distance_between(a, b) return math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2) end

---Keeps `margin` metres from each edge; with a huge margin, it is the middle of the road.
---@type fun(circuit: camber.Circuit, margin: number): base.Line
line.find = cache(function(circuit, margin)
  local count = COARSEST * math.ceil(circuit.length / SPACING / COARSEST)
  local nodes = survey(circuit, count, margin)
  straighten(nodes, count)
  local path =
    { step = circuit.length / count, offset = {}, curvature = {}, length = {}, low = {}, high = {} }
  for i = 0, count - 1 do
    local a, b, c = nodes[(i - 2) % count], nodes[i], nodes[(i + 2) % count]
    local twice_area = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)
    path.curvature[i + 1] = 2
      * twice_area
      / math.max(distance_between(a, b) * distance_between(b, c) * distance_between(a, c), 1e-6)
    path.length[i + 1] = distance_between(b, nodes[(i + 1) % count])
    path.offset[i + 1], path.low[i + 1], path.high[i + 1] = b.offset, b.low, b.high
  end
  return path
end)

local BRAKING_SHARE = 0.82 -- of the grip: the rest keeps the tail in line
local NO_LIMIT = 300

---The most that can be carried through each point with room to brake for the next, using `effort`
---of the grip that the road gives.
---@type fun(world: camber.World, path: base.Line, spec: camber.VehicleSpec, effort: number): number[]
line.speeds = cache(function(world, path, spec, effort)
  local speeds, grips, count = {}, {}, #path.offset
  for i = 1, count do
    local x, y = world.circuit:at((i - 1) * path.step, path.offset[i])
    grips[i] = effort * hands.cornering(spec) * world:surface_at(x, y).grip
    speeds[i] =
      math.min(math.sqrt(grips[i] / math.max(math.abs(path.curvature[i]), 1e-9)), NO_LIMIT)
  end
  -- Backwards, and twice round so that the end of the lap brakes for its start.
  for step = 2 * count, 1, -1 do
    local i = (step - 1) % count + 1
    local after = speeds[i % count + 1]
    local cornering = math.min(after ^ 2 * math.abs(path.curvature[i]) / grips[i], 1)
    local braking = math.min(
      BRAKING_SHARE * grips[i] * (1 - cornering ^ 2),
      effort * spec.brake_force / spec.mass
    )
    speeds[i] = math.min(speeds[i], math.sqrt(after ^ 2 + 2 * braking * path.length[i]))
  end
  return speeds
end)

return line
