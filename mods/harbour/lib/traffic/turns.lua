-- Taking turns at junctions. Each driver tells the others as it comes up to one, and goes when no
-- earlier claim crosses its path.

local turns = {}

local PATIENCE = 25 -- seconds after which a claim is taken to have been abandoned

---@class harbour.Claim
---@field car camber.Car
---@field from integer
---@field to integer?  nil once it is through
---@field onward integer
---@field turn integer
---@field time number

---@param world camber.World
---@param car camber.Car
---@param leg harbour.Leg? nil to give it up
function turns.claim(world, car, leg)
  world:emit("harbour:claim", leg and {
    car = car,
    from = leg.from,
    to = leg.to,
    onward = leg.onward,
    turn = leg.turn,
    time = world.time,
  } or { car = car })
end

---@param claims table<camber.Car, harbour.Claim>
---@param claim harbour.Claim
function turns.hear(claims, claim) claims[claim.car] = claim.to and claim or nil end

---Followers never cross, and nor do two that face each other and go straight on.
---@param a harbour.Claim
---@param b harbour.Claim
---@return boolean
local function crosses(a, b)
  return a.from ~= b.from and not (a.turn == 0 and b.turn == 0 and a.onward == b.from)
end

---@param claims table<camber.Car, harbour.Claim>
---@param car camber.Car
---@param now number
---@return boolean
function turns.is_ours(claims, car, now)
  local own = claims[car]
  if not own then return false end
  for other, claim in pairs(claims) do
    local earlier = claim.time < own.time or claim.time == own.time and other.id < car.id
    local live = claim.to == own.to and earlier and now - claim.time < PATIENCE
    if live and crosses(own, claim) and other.exists and other.occupied and not other.player then
      return false
    end
  end
  return true
end

return turns
