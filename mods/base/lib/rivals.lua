-- The names and colours of those in a field.

local rivals = {}

local COLORS = { "teal", "yellow", "blue", "white", "orange", "green", "purple", "pink", "grey" }
-- Each goes by the name of a bird.
local NAMES = {
  "Swift",
  "Merlin",
  "Kite",
  "Wren",
  "Heron",
  "Rook",
  "Finch",
  "Plover",
  "Teal",
  "Shrike",
  "Lark",
  "Tern",
}

---Going round the list again and again.
---@param list string[]
---@param number integer
---@return string
function rivals.nth(list, number) return list[(number - 1) % #list + 1] end

---@param number integer
---@return string
function rivals.color(number) return rivals.nth(COLORS, number) end

---@param number integer
---@return string
function rivals.name(number)
  local round = (number - 1) // #NAMES
  return rivals.nth(NAMES, number) .. (round > 0 and " " .. round + 1 or "")
end

---@param world camber.World
---@param player integer
---@return string
function rivals.player_name(world, player)
  return world.players == 1 and "You" or "Player " .. player
end

return rivals
