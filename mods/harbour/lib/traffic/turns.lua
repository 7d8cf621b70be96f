-- Taking turns at junctions. Each driver tells the others as it comes up to one, and again as it
-- goes, which it does when no earlier claim crosses its path.

local turns = {}

local PATIENCE = 12 -- seconds that one which has gone, and is at a standstill, is waited for

---@class harbour.Claim
---@field car camber.Car
---@field leg? { from: integer, to: integer, onward: integer, turn: integer } nil once it is through
---@field time number
---@field going? boolean

---@param world camber.World
---@param car camber.Car
---@param leg harbour.Leg? nil to give it up
---@param going? boolean
function turns.claim(world, car, leg, going)
  local way = leg and { from = leg.from, to = leg.to, onward = leg.onward, turn = leg.turn }
  world:emit("harbour:claim", { car = car, leg = way, time = world.time, going = going })
end

---@param claims table<camber.Car, harbour.Claim>
---@param claim harbour.Claim
function turns.hear(claims, claim) claims[claim.car] = claim.leg and claim or nil end

---Followers never cross, and nor do two that face each other and go straight on.
---@param a table a claim's leg
---@param b table
---@return boolean
local function crosses(a, b)
  return a.to == b.to
    and a.from ~= b.from
    and not (a.turn == 0 and b.turn == 0 and a.onward == b.from)
end

---@param claims table<camber.Car, harbour.Claim>
---@param car camber.Car
---@param now number
---@return boolean
function turns.is_ours(claims, car, now)
  local own = claims[car]
  if not own then return false end
  for other, claim in pairs(claims) do
    if crosses(own.leg, claim.leg) and other.exists and other.occupied and not other.player then
      local earlier = claim.time < own.time or claim.time == own.time and other.id < car.id
      local broken_down = claim.going
        and now - claim.time > PATIENCE
        and math.abs(other.speed) < 0.3
      if (earlier or claim.going) and not broken_down then return false end
    end
  end
  return true
end

return turns
