-- The time of day and the weather as a mode's options, and what a car needs to go out in them.

local conditions = {
  time = { default = "usual", choices = { "usual", "day", "dusk", "night" }, label = "Time of day" },
  weather = { default = "usual", choices = { "usual", "clear", "rain", "snow" }, label = "Weather" },
}

local HOURS = { day = 12, dusk = 19.55, night = 23 }
local DOWNPOUR = 0.8

---"usual" leaves each to the map.
---@param world camber.World
---@param options { time: string?, weather: string? }
function conditions.set(world, options)
  world.hour = HOURS[options.time]
  if (options.weather or "usual") == "usual" then return end
  world.rain = options.weather == "rain" and DOWNPOUR or 0
  world.snow = options.weather == "snow" and DOWNPOUR or 0
end

---Fits lamps, and for a player a horn, unless it has them.
---@param car camber.Car
---@return camber.Car car
function conditions.equip(car)
  local parts = car.parts
  if not parts["base:lamps"] then car:add_part("lamps") end
  if car.player and not parts["base:horn"] then car:add_part("horn") end
  return car
end

return conditions
