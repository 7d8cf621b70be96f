local bays = require("lib/bays")
local hud = require("base:lib/hud")

local NEATNESS_POINTS, TIME_POINTS, BUMP_POINTS = 60, 40, 15
local MODELS = { "base:kei", "base:comet", "base:rally", "runabout" }
local COLORS = { "red", "blue", "teal", "white", "purple", "grey" }

---@type camber.ModeDef
local mode = {
  name = "Parking challenge",
  description = "Stop in each bay and select Park: quickly, neatly and without a bump.",
  map = "car_park",
  vehicle = "runabout",
  inputs = { "wheel" },
  on = {},
}

---@param world camber.World
---@param x number
---@param y number
---@param heading number
local function add_parked_car(world, x, y, heading)
  local vehicle, color = MODELS[math.random(#MODELS)], COLORS[math.random(#COLORS)]
  world:spawn({ vehicle = vehicle, color = color, x = x, y = y, heading = heading }).handbrake = 1
end

function mode.start(state, world)
  for _, x in ipairs({ -15, -9, -6, 0, 3, 9, 12 }) do
    add_parked_car(world, x, 7, math.pi / 2)
  end
  for _, x in ipairs({ -12, -6, 6 }) do
    add_parked_car(world, x, -6.5, 0)
  end
  state.car, state.scores = world:spawn({ player = 1 }), {}
  world:camera({ x = 0, y = 1, zoom = 2 })
  mode.on.next_bay(state, world)
end

function mode.on.next_bay(state, world)
  local bay = bays.list[#state.scores + 1]
  if not bay then
    local total = 0
    for _, points in ipairs(state.scores) do
      total = total + points
    end
    local title = ("Total: %d of %d"):format(total, (NEATNESS_POINTS + TIME_POINTS) * #bays.list)
    world:finish({ title = title, total = total, bays = state.scores })
    return
  end

  state.bay, state.seconds, state.bumps, state.last_bump, state.verdict = bay, 0, 0, -1, nil
  state.car:place(bay.start)
  state.car.locked, state.car.steer, state.subject = false, 0, state.car
  if bay.trailer then
    state.subject = world:spawn({ vehicle = "base:trailer" })
    state.car:hitch(state.subject)
  end
end

function mode.on.collision(state, world, crash)
  local ours = { [state.car] = true, [state.subject] = true }
  if not (ours[crash.car] or ours[crash.other]) then return end
  -- Collisions less than a second apart are one bump.
  if world.time > state.last_bump + 1 then state.bumps = state.bumps + 1 end
  state.last_bump = world.time
end

function mode.tick(state, world, dt)
  if state.verdict then return end
  state.seconds = state.seconds + dt
  local car, neatness = state.car, bays.neatness(state.bay, state.subject)
  if not neatness or car.handbrake == 0 or math.abs(car.speed) > 0.05 then return end

  -- Time is worth its full points up to par, and none at three times that.
  local pace = math.clamp((3 - state.seconds / state.bay.par) / 2, 0, 1)
  local points = NEATNESS_POINTS * neatness + TIME_POINTS * pace - BUMP_POINTS * state.bumps
  table.insert(state.scores, math.max(0, math.floor(points + 0.5)))
  state.verdict = ("%.0f%% neat: %d points"):format(100 * neatness, state.scores[#state.scores])
  car.locked = true
  world:particles({ x = state.bay.x, y = state.bay.y, count = 60, color = "green", spread = 8 })
  world:sound({ wave = "sine", frequency = 660, end_frequency = 990 })
  world:after(2, "next_bay")
end

function mode.draw(state, _, ui)
  local bay, inside = state.bay, bays.neatness(state.bay, state.subject)
  ui:path(bays.outline(bay), inside and "green" or "yellow", { closed = true, width = 0.2 })
  local prompt = inside and "Press " .. ui:control("park") .. " to park" or bay.name
  hud.label(ui, "top", state.verdict or prompt, { size = "large" })
  hud.table(ui, "bottom_right", {
    { "time", hud.time(state.seconds) },
    { "par", hud.time(bay.par) },
    { "bumps", state.bumps, color = state.bumps > 0 and "red" or nil },
  })
end

return mode
