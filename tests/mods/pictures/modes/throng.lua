-- The town on a wet night, with 200 vehicles and people in view and on the move. Fourteen of the
-- vehicles have their two headlamps on, which with the street lamps makes more than 40.

local roam = require("harbour:modes/roam")

local VEHICLES, PEOPLE, LIT = 40, 160, 14
local KINDS = { "kei", "taxi", "van", "kei", "flatbed" }
local FOLK = { "person", "docker", "visitor" }
local PAINTS = { "pink", "teal", "white", "blue", "red", "lime", "purple", "orange", "grey" }
local CENTRE, HALF = vec(0, 4), vec(38, 24)

local mode = {
  extends = "harbour:roam",
  options = {
    traffic = { default = 0 },
    people = { default = 0 },
    hour = { default = 23 },
    weather = { default = "rain" },
    close_up = { default = false },
  },
}

local function free_place(world, room)
  while true do
    local x, y =
      CENTRE.x + HALF.x * (2 * math.random() - 1), CENTRE.y + HALF.y * (2 * math.random() - 1)
    local height, depth = world:ground_at(x, y)
    if height < 1 and depth == 0 and #world:cars_near(x, y, room) == 0 then return x, y end
  end
end

function mode.start(state, world, options)
  roam.start(state, world, options)
  world:camera({ x = CENTRE.x, y = CENTRE.y })
  for i = 1, VEHICLES + PEOPLE do
    local kinds = i <= VEHICLES and KINDS or FOLK
    local x, y = free_place(world, i <= VEHICLES and 5.5 or 1.5)
    local car = world:spawn({
      vehicle = "harbour:" .. kinds[i % #kinds + 1],
      color = PAINTS[i % #PAINTS + 1],
      x = x,
      y = y,
      heading = i,
    })
    car.occupied = i <= LIT or i > VEHICLES
    car:control(i <= VEHICLES and 0.1 or 0.3, 0, i % 2 == 0 and 1 or -1)
  end
end

return mode
