-- Spectators and marshals, as shapes to add to a model. They face the road, toward -y.

---@class base.People
local people = {}

local SHIRTS =
  { "red", "blue", "yellow", "white", "green", "orange", "pink", "teal", "purple", "white" }
local SKINS = { "skin", "skin", "#b8734f", "#8a5a3c" }
local HAIR = { "wood", "dark", "dark", "yellow", "red", "white" }

---@generic T
---@param list T[]
---@return T
local function pick(list) return list[math.random(#list)] end

---Some bob up and down with their arms in the air.
---@param shapes table[]
---@param x number
---@param y number
---@param z number where they stand, or sit
---@param style? { seated: boolean?, shirt: string?, still: boolean? }
function people.add(shapes, x, y, z, style)
  style = style or {}
  local shirt, skin, hair = style.shirt or pick(SHIRTS), pick(SKINS), pick(HAIR)
  local cheering = not style.still and math.random() < 0.4
  if not style.seated then
    shapes[#shapes + 1] =
      { x = x, y = y, z = z, length = 0.36, width = 0.22, height = 0.6, color = "#2c4f8c" }
    z = z + 0.6
  end
  for pose = 1, cheering and 2 or 1 do
    local frame, lift = cheering and pose or nil, 0.14 * (pose - 1)
    local parts = {
      {
        x = x,
        y = y,
        z = z,
        length = 0.52,
        width = 0.32,
        height = 0.55 + lift,
        bevel = 0.06,
        color = shirt,
      },
      { shape = "ball", x = x, y = y - 0.04, z = z + 0.52 + lift, length = 0.42, color = skin },
      {
        shape = "ball",
        x = x,
        y = y + 0.05,
        z = z + 0.7 + lift,
        length = 0.42,
        height = 0.3,
        color = hair,
      },
      pose == 2 and { x = x + 0.3, y = y, z = z + 0.6, length = 0.12, height = 0.6, color = skin }
        or nil,
    }
    for _, part in ipairs(parts) do
      part.frame = frame
      shapes[#shapes + 1] = part
    end
  end
end

---A loose knot of people standing.
---@param count integer
---@return table[]
function people.crowd(count)
  local shapes = {}
  for i = 1, count do
    people.add(
      shapes,
      (i - count / 2 - 0.5) * 0.62 + 0.25 * math.random(),
      (i % 2 - 0.5) * 0.9 + 0.4 * math.random() - 0.2,
      0
    )
  end
  return shapes
end

return people
