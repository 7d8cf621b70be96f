-- Trigger zones. The map's are fixed, and a mode may add and remove more. What changes is kept in
-- `native.kept()`, which snapshots hold.

local text = require("text")

local zones = {}

---A zone with its outline worked out.
---@class camber.Outline
---@field name string
---@field x number the middle and the radius of a circle that holds it
---@field y number
---@field radius number
---@field points? number[][] nil if it is that circle
---@field low number
---@field high number

local FASTEST_STRIDE = 6 -- metres in a tick

---@type table<string, camber.Outline>
local fixed = {}

---@param zone table checked
---@return camber.Outline
local function outline_of(zone)
  local outline =
    { name = zone.name, x = zone.x, y = zone.y, radius = zone.radius, points = zone.points }
  outline.low = zone.z and zone.z - 0.5 or -math.huge
  outline.high = zone.height and (zone.z or 0) + zone.height or math.huge
  if zone.length then
    local along = vec(zone.length / 2, 0):rotate(math.rad(zone.heading_deg))
    local aside, middle = along:unit():rotate(math.pi / 2) * zone.width / 2, vec(zone.x, zone.y)
    outline.points = {
      middle - along - aside,
      middle + along - aside,
      middle + along + aside,
      middle - along + aside,
    }
  end
  if outline.points then
    local middle = vec(0, 0)
    for _, point in ipairs(outline.points) do
      middle = middle + vec(point[1], point[2]) / #outline.points
    end
    outline.x, outline.y, outline.radius = middle.x, middle.y, 0
    for _, point in ipairs(outline.points) do
      outline.radius = math.max(outline.radius, middle:distance(vec(point[1], point[2])))
    end
  end
  return outline
end

---@param map table
function zones.open(map)
  for _, zone in ipairs(map.zones) do
    fixed[zone.name] = outline_of(zone)
  end
end

---@return table<string, camber.Outline|false> changed by name; false is one of the map's, removed
---@return table<string, table<camber.Car, boolean>> inside
local function kept()
  local all = native.kept()
  all.zones, all.inside = all.zones or {}, all.inside or {}
  return all.zones, all.inside
end

---@return table<string, camber.Outline>
local function current()
  local all = {}
  for _, source in ipairs({ fixed, native.kept().zones or {} }) do
    for name, outline in pairs(source) do
      all[name] = outline or nil
    end
  end
  return all
end

zones.current = current

---@param zone table checked
function zones.add(zone) kept()[zone.name] = outline_of(zone) end

---@param name string
---@return boolean
function zones.remove(name)
  local changed, inside = kept()
  local had = current()[name] ~= nil
  if had then
    changed[name], inside[name] = nil, nil
    if fixed[name] then changed[name] = false end
  end
  return had
end

---@param name string
---@return camber.Car[]
function zones.cars_in(name)
  local all, cars = current(), {}
  if not all[name] then
    local known = {}
    for each in pairs(all) do
      known[#known + 1] = each
    end
    error(
      ("there is no zone %s%s"):format(text.show(name), text.hint_or_list(tostring(name), known)),
      0
    )
  end
  for car in pairs((native.kept().inside or {})[name] or {}) do
    cars[#cars + 1] = car.exists and car or nil
  end
  return cars
end

---Whether a point is inside, and whether the way to it from another crossed the outline.
---@param outline camber.Outline
---@param x number
---@param y number
---@param dx number back to the other
---@param dy number
---@return boolean inside
---@return boolean crossed
local function test(outline, x, y, dx, dy)
  local points = outline.points
  if not points then
    local to_x, to_y = outline.x - x, outline.y - y
    local share = math.clamp((to_x * dx + to_y * dy) / math.max(dx * dx + dy * dy, 1e-12), 0, 1)
    local reach = outline.radius ^ 2
    return to_x ^ 2 + to_y ^ 2 <= reach, (to_x - share * dx) ^ 2 + (to_y - share * dy) ^ 2 <= reach
  end
  local inside, crossed, last = false, false, points[#points]
  for _, point in ipairs(points) do
    local ax, ay, bx, by = last[1] - x, last[2] - y, point[1] - x, point[2] - y
    local area = ax * by - ay * bx
    if (ay > 0) ~= (by > 0) and (area > 0) == (by > ay) then inside = not inside end
    local from, to = dx * ay - dy * ax, dx * by - dy * bx
    crossed = crossed or (from > 0) ~= (to > 0) and (area > 0) ~= (area + from - to > 0)
    last = point
  end
  return inside, crossed
end

---A car is inside while its centre of mass is. One that passes right through in a tick is inside for that tick.
---@param world camber.World
function zones.update(world)
  local _, inside = kept()
  for name, outline in pairs(current()) do
    local before, now = inside[name] or {}, {}
    for _, car in ipairs(world:cars_near(outline.x, outline.y, outline.radius + FASTEST_STRIDE)) do
      local within, crossed = test(outline, car.x, car.y, -car.vx / 60, -car.vy / 60)
      if
        (within or crossed and not before[car])
        and car.z >= outline.low
        and car.z <= outline.high
      then
        now[car] = true
        if not before[car] then world:emit("enter", { zone = name, car = car }) end
      end
    end
    for car in pairs(before) do
      if not now[car] and car.exists then world:emit("leave", { zone = name, car = car }) end
    end
    inside[name] = next(now) and now or nil
  end
end

return zones
