-- Draws with everything, and counts its runs in storage.
local hud = require("base:lib/hud")
local jingles = require("base:lib/jingles")

local mode = {
  name = "Show",
  description = "Draws with everything",
  map = "oval",
  map_options = { length = 100 },
  needs_circuit = true,
  vehicle = "full",
  music = "art/hum.wav",
  again = "Once more",
  players = { min = 1, max = 2 },
  split_screen = false,
  inputs = { "simple" },
  bindings = { stop = { "key:Q" } },
  options = {
    seconds = 2,
    loud = false,
    units = hud.units,
    tune = { default = "go", choices = { "go", "win" } },
  },
  on = {},
  custom = {},
}

function mode.start(state, world, options)
  state.options, state.kept = options, world:load("kept")
  state.car = world:spawn({ slot = 1, player = 1, driver = "borrower" })
  state.other = world:spawn({
    vehicle = "plain",
    slot = 2,
    driver = "base:racer",
    driver_options = { skill = 0.5, speed = 20 },
  })
  world:camera({ player = 1, follow = state.car, zoom = 2, lead = 0.3, pan_seconds = 0.5 })
  world:save("runs", (world:load("runs") or 0) + 1)
  world:after(options.seconds, "over")
  jingles.play(world, options.tune)
end

function mode.tick(state, world)
  jingles.count_down(world, 1)
  if world:actions(1).stop > 0 then world:finish({ title = "Stopped" }) end
  if world.tick ~= 30 then return end
  local car = state.car
  world:shake(0.2, 1)
  car:rumble(0.5, 0.2)
  world:particles({
    x = car.x,
    y = car.y,
    z = 1,
    count = 20,
    color = "#ffffff80",
    vx = 1,
    vy = 1,
    vz = 2,
    spread = 2,
    gravity = 3,
    damping = 1,
    size = 0.3,
    growth = 0.1,
    seconds = 1,
  })
  world:sound({
    wave = "sine",
    frequency = 440,
    end_frequency = 880,
    seconds = 0.3,
    delay = 0.1,
    fade = 0.5,
    volume = 0.2,
    car = car,
    name = "note",
  })
  world:sound({ file = "art/hum.wav", playback_rate = 2, x = 0, y = 0 })
end

function mode.on.over(state, world)
  local kept = state.kept
  world:finish({
    title = "Over",
    seconds = world.time,
    runs = world:load("runs"),
    kept = kept and {
      list = kept.list,
      text = kept.text,
      x = kept.at.x,
      big = tostring(kept.big),
      third = kept.third == 1 / 3,
      flag = kept[true],
    },
  })
end

function mode.draw(state, world, ui)
  assert(ui.width > 0 and ui.height > 0 and ui.player == 1 and ui.zoom == 2)
  assert(math.abs(ui.time - world.time) < 0.1 and ui.tick_share >= 0 and ui.tick_share <= 1)
  ui.view.frames = (ui.view.frames or 0) + 1
  local car = state.car
  ui:rect(100, 100, 20, 10, "#ff0000")
  ui:line(100, 130, 140, 130, "#00ff00", 3)
  ui:circle(110, 160, 8, "#0000ff")
  ui:polygon({ { 100, 180 }, vec(130, 180), { 100, 210 } }, "#ffff00")
  ui:text("Text", 200, 100, { size = "large", align = "center", color = "white", outline = "dark" })
  assert(ui:measure("Wide text", "small") > ui:measure("Text", "small"))
  assert(ui:project(car.x + 10, car.y, 0) > ui:project(car, 1))
  ui:path(
    { { 0, 0 }, { 5, 0 }, { 5, 5 } },
    "yellow",
    { width = 0.3, closed = true, fill = false, z = 0 }
  )
  ui:ring(car.x, car.y, 4, "#ffffff80", { fill = true })
  ui:vehicle("base:van", 300, 150, { heading = 1, color = "red", scale = 2, opacity = 0.5 })
  assert(ui:image("art/chequer.png", 100, 230, {
    width = 16,
    height = 16,
    crop = { 0, 0, 2, 2 },
    heading = 0,
    color = "#ffffff",
    opacity = 1,
  }) == 16)
  assert(ui:control("stop") == "Q" and ui:control("key:W") == "W")
  hud.label(ui, "top", hud.time(world.time), { size = "large", color = hud.colors.accent })
  hud.gauge(ui, "top_left", "Gauge", 0.5, hud.colors.warning)
  hud.table(ui, "top_right", { { "Row", 1, color = hud.colors.dim } })
  hud.speedometer(ui, car, state.options.units)
  hud.marker(ui, 0, 0, { label = "Start", color = hud.colors.text, z = 1 })
  hud.marker(ui, state.other)
  hud.box(ui, "bottom", 50, 20)
end

return mode
