-- The shell: which screen is up, and who gets each key. The program calls these functions as things
-- happen, and after each it takes the orders that were given.

local console = require("shell/console")
local ghost = require("shell/ghost")
local list = require("shell/list")
local mods_screen = require("shell/mods")
local notices = require("shell/notices")
local orders = require("shell/orders")
local plots = require("shell/plots")
local setup = require("shell/setup")
local sliders = require("shell/sliders")
local timeline = require("shell/timeline")

---@class shell.Input
---@field type "key"|"key_up"|"pad"|"text"|"move"|"click"|"right_click"|"release"|"wheel"|"blur"
---@field button? string what a key or a pad means in a menu, as engine/platform/devices.h lists
---@field key? string SDL's name for its place
---@field repeated? boolean
---@field shift? boolean
---@field ctrl? boolean
---@field text? string
---@field x? number
---@field y? number
---@field steps? integer

---How things stand in this frame. With no run, it has only the first two.
---@class shell.Status
---@field seconds number
---@field over boolean
---@field tick? integer
---@field last? integer the end of what has been recorded
---@field finished? boolean
---@field stalled? boolean the mode failed, and is waiting for an edit
---@field looping? boolean
---@field posed_because? string why a replay is not simulated
---@field vehicle? string the id of what the camera follows
---@field tuning? camber.Tuning
---@field probe? camber.Probe

local shell = {
  take_orders = orders.take,
  answer = console.answer,
  fault = notices.fault,
  notice = notices.say,
  sliders = sliders.receive,
  loop = ghost.receive,
}

---@type "menu"|"mods"|"playing"|"paused"|"finished"|"rewinding"|"watching"
local screen = "menu"
local selected, tuning, pause_on_blur = 1, false, false
---@type camber.Request?
local playing
---@type shell.Status
local status = { seconds = 0, over = false }

---@param name string
local function show(name)
  screen, selected = name, 1
end

---@return boolean
local function is_in_menus() return screen == "menu" or screen == "mods" end

---@param name string
local function begin(name)
  show(name)
  status = { seconds = status.seconds, over = false }
  timeline.reset(name == "watching")
  ghost.receive(nil)
  sliders.refresh()
end

---@param request camber.Request
local function start(request)
  begin("playing")
  playing = request
  notices.clear()
  orders.give({ run = request })
end

local function main_menu()
  begin("menu")
  console.close()
  tuning = false
  orders.give({ catalog = true })
end

local function rewind()
  show("rewinding")
  timeline.open()
end

local function watch_last()
  begin("watching")
  notices.clear()
  orders.give({ watch_last = true })
end

---@return shell.Row[]
local function rows()
  local quit = { label = "Quit", accept = function() orders.give({ quit = true }) end }
  if screen == "menu" then
    local choices = setup.rows(start)
    if native.saved_path("replays/last.replay") then
      table.insert(choices, { label = "Watch the last run", accept = watch_last })
    end
    table.insert(choices, { label = "Mods", accept = function() show("mods") end })
    table.insert(choices, quit)
    return choices
  end
  local choices = {
    {
      label = screen == "paused" and "Restart" or "Again",
      accept = function() start(assert(playing)) end,
    },
    { label = "Main menu", accept = main_menu },
    { label = "Rewind", hint = "Backspace", accept = rewind },
    {
      label = "Tuning",
      hint = "F1",
      accept = function()
        tuning = not tuning
        if screen == "paused" then show("playing") end
      end,
    },
    quit,
  }
  if screen == "paused" then
    table.insert(choices, 1, { label = "Resume", accept = function() show("playing") end })
  end
  return choices
end

---@param opening { request: camber.Request?, watching: boolean, pause_on_blur: boolean } with either, that is already running
function shell.open(opening)
  playing, pause_on_blur = opening.request, opening.pause_on_blur
  if not playing and not opening.watching then return main_menu() end
  begin(playing and "playing" or "watching")
end

---@param catalog table<string, table[]>
function shell.catalog(catalog)
  setup.open(catalog)
  mods_screen.open(catalog)
  if is_in_menus() then orders.give(setup.backdrop()) end
end

function shell.mods_changed()
  notices.clear_fault()
  orders.give({ catalog = true })
end

---@param path string
function shell.installed(path)
  notices.say({ text = "Installed as " .. path })
  mods_screen.select(path)
  if is_in_menus() then show("mods") end
end

---@param names string[]?
function shell.reloaded(names)
  names = names or {}
  local more = #names > 1 and (" and %d more"):format(#names - 1) or ""
  notices.clear_fault()
  notices.say({ text = names[1] and "Reloaded " .. names[1] .. more or "Reloaded" })
  sliders.refresh()
end

---@param button string
local function press_in_menu(button)
  local leaving = button == "pause" or button == "back"
  if screen == "mods" then
    if mods_screen.press(button) then
      show("menu")
      selected = #rows() - 1
    end
  elseif leaving and screen == "menu" then
    notices.clear()
  elseif leaving and screen == "paused" then
    show("playing")
  elseif leaving then
    main_menu()
  else
    local choices, was = rows(), screen
    local moved, order = list.press(choices, math.min(selected, #choices), button)
    orders.give(order)
    if screen == was then selected = moved end
  end
end

---@param event shell.Input
---@return boolean taken
local function use_tool_key(event)
  local key = event.type == "key" and not event.repeated and event.key
  if key == "F1" then
    tuning = not tuning
  elseif key == "`" and screen ~= "watching" then
    console.open()
  elseif key == "F6" or key == "F7" then
    timeline.change_speed(key == "F6" and -1 or 1)
  elseif (key == "F5" or key == "Backspace") and screen ~= "rewinding" and screen ~= "watching" then
    rewind()
    return key == "F5"
  else
    return tuning and (sliders.input(event, status) or plots.input(event))
  end
  return true
end

---@param event shell.Input
function shell.input(event)
  if not is_in_menus() and (console.input(event) or use_tool_key(event)) then return end
  if screen == "rewinding" or screen == "watching" then
    if not timeline.input(event, status) then return end
    if screen == "watching" then return main_menu() end
    show("playing")
  elseif screen == "playing" then
    if event.button == "pause" or event.type == "blur" and pause_on_blur then show("paused") end
    if event.button == "accept" and status.stalled then orders.give({ take_over = true }) end
  elseif event.button then
    press_in_menu(event.button)
  end
end

local function mind_the_end()
  if is_in_menus() then
    if status.finished then orders.give(setup.backdrop()) end
  elseif status.finished or screen == "watching" and status.tick then
    if screen == "playing" then show("finished") end
  else
    notices.hold()
    main_menu()
  end
end

---@param now shell.Status
function shell.frame(now)
  local passed = math.min(now.seconds - status.seconds, 0.25)
  status = now
  if screen == "finished" and not now.over then show("playing") end
  if now.over then mind_the_end() end
  local reviewing = screen == "rewinding" or screen == "watching"
  if reviewing then timeline.update(status, passed) end
  if tuning then sliders.update(status) end
  plots.update(status)
  orders.give({
    controls = {
      paused = screen == "paused" or reviewing and timeline.is_paused(),
      reviewing = reviewing,
      speed = timeline.speed(),
      typing = console.is_open(),
      gizmos = tuning and plots.layers or nil,
      left = tuning and plots.WIDTH or 0,
      right = tuning and sliders.WIDTH or 0,
      bottom = reviewing and timeline.HEIGHT or 0,
    },
  })
end

---@param ui camber.Ui
local function draw_dialog(ui)
  local choices, width = rows(), 220
  local body = #choices * list.ROW_HEIGHT
  local height = body + 42
  local x, y = (ui.width - width) // 2, (ui.height - height) // 2
  if screen == "finished" then
    -- Out of the way of whatever results the mode shows.
    y = ui.height - height - 12
  else
    ui:rect(0, 0, ui.width, ui.height, "#16141f70")
  end
  list.panel(ui, x, y, width, height)
  ui:text(
    screen == "paused" and "Paused" or "Finished",
    x + 16,
    y + 12,
    { color = list.colors.accent }
  )
  list.draw(ui, choices, selected, { x = x + 8, y = y + 36, width = width - 16, height = body })
end

---@param ui camber.Ui
function shell.draw_in_world(ui)
  if status.looping then ghost.draw(ui, status) end
end

---@param ui camber.Ui
function shell.draw(ui)
  local reviewing = screen == "rewinding" or screen == "watching"
  local floor = ui.height - (reviewing and timeline.HEIGHT or 0)
  if tuning then
    plots.draw(ui, floor)
    sliders.draw(ui, status, floor)
  end
  if reviewing then
    timeline.draw(ui, status, ghost.loop())
  elseif screen == "menu" then
    setup.draw(ui, rows(), selected)
  elseif screen == "mods" then
    mods_screen.draw(ui)
  elseif screen ~= "playing" then
    draw_dialog(ui)
  elseif timeline.speed() ~= 1 then
    list.chip(ui, timeline.speed_label() .. "  F6 F7", ui.width // 2, floor - 30)
  end
  console.draw(ui)
  notices.draw(ui, status, floor)
end

return shell
