-- What the water leaves on a person: darker clothes that dry, and footprints.

local wetness = {}

local DRYING_SECONDS, PRINTS = 40, 12
local DARKEST, SHADES = 0.45, 8

---@class harbour.Wetness
---@field dry string the colour
---@field seconds number until they are dry
---@field prints integer still to leave
---@field shade integer

---@param person camber.Car
---@return harbour.Wetness
function wetness.new(person) return { dry = person.color, seconds = 0, prints = 0, shade = 0 } end

---@param wet harbour.Wetness
---@param person camber.Car
---@param soaking boolean
---@param dt number
function wetness.update(wet, person, soaking, dt)
  wet.seconds = soaking and DRYING_SECONDS or math.max(wet.seconds - dt, 0)
  wet.prints = soaking and PRINTS or wet.prints
  local shade = math.ceil(SHADES * wet.seconds / DRYING_SECONDS)
  if shade == wet.shade then return end
  wet.shade = shade
  person.color = wet.dry:gsub(
    "%x%x",
    function(digits)
      return ("%02x"):format(math.floor(tonumber(digits, 16) * (1 - DARKEST * shade / SHADES)))
    end
  )
end

---@param wet harbour.Wetness
---@param person camber.Car
---@param world camber.World
function wetness.step(wet, person, world)
  if wet.prints == 0 or person.depth > 0 or person.carrier then return end
  local x, y = person:to_world(0, wet.prints % 2 == 0 and 0.14 or -0.14)
  local color = ("#16203c%02x"):format(60 + 9 * wet.prints)
  world:particles({
    x = x,
    y = y,
    z = person.z + 0.04,
    count = 1,
    spread = 0,
    size = 0.2,
    seconds = 24,
    color = color,
  })
  wet.prints = wet.prints - 1
  world:emit("footprint", { car = person })
end

return wetness
