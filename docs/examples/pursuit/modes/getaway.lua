local hud = require("base:lib/hud")
local streets = require("lib/streets")

-- The meter fills while the police are within REACH metres, and faster below the speed SLOW.
local REACH, SLOW = 8, 5
local FILL_SLOW, FILL_FAST, DRAIN = 0.35, 0.1, 0.12 -- shares of the meter a second

---@type camber.ModeDef
local mode = {
  name = "Getaway",
  description = "Rob four places and reach the hideout. Each robbery brings another police car.",
  map = "downtown",
  vehicle = "getaway",
  options = { police = { default = 2, min = 0, max = 4, whole = true, label = "Police at first" } },
  on = {},
}

---@param state table
---@param world camber.World
---@param at camber.Vec
local function dispatch(state, world, at)
  local options = { suspect = state.car }
  local officer = world:spawn({
    vehicle = "police",
    x = at.x,
    y = at.y,
    driver = "officer",
    driver_options = options,
  })
  table.insert(state.police, officer)
end

---@param state table
---@param world camber.World
---@param outcome string
local function finish(state, world, outcome)
  state.outcome = outcome
  world:finish({
    title = outcome .. "!",
    outcome = outcome,
    robberies = state.stop - 1,
    seconds = world.time,
  })
end

function mode.start(state, world, options)
  state.car =
    world:spawn({ x = streets.spacing, y = streets.spacing, player = 1, driver = "robber" })
  state.police, state.stop, state.busted = {}, 1, 0
  for i = 1, options.police do
    dispatch(state, world, vec(0, streets.spacing * (i - 1)))
  end
end

function mode.on.enter(state, world, event)
  local stop = world.map.zones[state.stop]
  if event.car ~= state.car or event.zone ~= stop.name then return end
  world:particles({ x = stop.x, y = stop.y, count = 80, color = "green", spread = 12 })
  world:sound({ frequency = 660, end_frequency = 1320 })
  if state.stop == #world.map.zones then return finish(state, world, "Escaped") end
  state.stop = state.stop + 1
  world:emit("next_stop", { number = state.stop })

  -- The next car starts from the far corner of town.
  local size = streets.blocks * streets.spacing
  dispatch(state, world, vec(stop.x < size / 2 and size or 0, stop.y < size / 2 and size or 0))
end

function mode.tick(state, world, dt)
  if state.outcome then return end
  local rate = -DRAIN
  for _, officer in ipairs(state.police) do
    if officer.position:distance(state.car.position) < REACH then
      rate = state.car.velocity:length() < SLOW and FILL_SLOW or FILL_FAST
    end
  end
  state.busted = math.clamp(state.busted + rate * dt, 0, 1)
  if state.busted == 1 then finish(state, world, "Busted") end
end

function mode.draw(state, world, ui)
  local stop = world.map.zones[state.stop]
  ui:ring(stop.x, stop.y, stop.radius or 5, "green", { width = 0.5 })
  hud.marker(ui, stop.x, stop.y, { label = stop.name, color = "green" })
  for _, officer in ipairs(state.police) do
    hud.marker(ui, officer, { color = "blue" })
  end
  hud.gauge(ui, "top", "Busted", state.busted, "red")
  local robbed = ("%d of %d"):format(state.stop - 1, #world.map.zones - 1)
  hud.table(ui, "top_right", { { "robbed", robbed }, { "time", hud.time(world.time) } })
  hud.speedometer(ui, state.car)
end

return mode
