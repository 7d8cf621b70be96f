-- The menus. The program calls `open`, `press`, `fault` and `over` as things happen, and does what
-- they return; it calls `draw` each frame.

local list = require("shell/list")
local setup = require("shell/setup")

---@class shell.Command
---@field run? camber.Request start this in place of what is running
---@field backdrop? boolean that run is only scenery
---@field paused? boolean
---@field quit? boolean

local NOTICE_SECONDS = 8
local TITLES = { paused = "Paused", finished = "Finished", failed = "The mode stopped" }

local shell = {}

---@type "menu"|"playing"|"paused"|"finished"|"failed"
local screen = "menu"
local selected = 1
---@type camber.Request
local playing
---@type { message: string, shown_at: number? }?
local notice

---@param name string
local function show(name)
  screen, selected = name, 1
end

---@param request camber.Request
---@return shell.Command
local function start(request)
  show("playing")
  playing, notice = request, nil
  return { run = request, paused = false }
end

---@return shell.Command
local function resume()
  show("playing")
  return { paused = false }
end

---@return shell.Command
local function main_menu()
  show("menu")
  return setup.backdrop()
end

---@return shell.Row[]
local function rows()
  if screen == "menu" then return setup.rows(start) end
  local choices = {
    {
      label = screen == "paused" and "Restart" or "Again",
      accept = function() return start(playing) end,
    },
    { label = "Main menu", accept = main_menu },
    { label = "Quit", accept = function() return { quit = true } end },
  }
  if screen == "paused" then table.insert(choices, 1, { label = "Resume", accept = resume }) end
  return choices
end

---@param opening { catalog: table, request: camber.Request? } with a request, that is already running
---@return shell.Command?
function shell.open(opening)
  setup.open(opening.catalog)
  if not opening.request then return main_menu() end
  show("playing")
  playing = opening.request
end

---@param button string
---@return shell.Command?
function shell.press(button)
  local leaving = button == "pause" or button == "back"
  if screen == "playing" then
    if button ~= "pause" then return nil end
    show("paused")
    return { paused = true }
  elseif leaving and screen ~= "menu" then
    return screen == "paused" and resume() or main_menu()
  end
  local choices, was = rows(), screen
  local moved, command = list.press(choices, math.min(selected, #choices), button)
  if screen == was then selected = moved end
  return command
end

---@param message string
function shell.fault(message) notice = { message = message } end

---Called each frame while there is no run, or it has ended.
---@param finished boolean
---@return shell.Command?
function shell.over(finished)
  if screen == "menu" and finished then return setup.backdrop() end
  if screen == "playing" then show(finished and "finished" or "failed") end
end

---@param ui camber.Ui
local function draw_notice(ui)
  if not notice then return end
  notice.shown_at = notice.shown_at or ui.time
  if screen ~= "failed" and ui.time - notice.shown_at > NOTICE_SECONDS then return end
  local words = list.wrap(notice.message, (ui.width - 64) // 8)
  local _, height = ui:measure(words)
  ui:rect(16, 16, ui.width - 32, height + 16, "#5a1c32f0")
  ui:text(words, 28, 24)
end

---@param ui camber.Ui
local function draw_dialog(ui)
  local choices, width = rows(), 200
  local body = #choices * list.ROW_HEIGHT
  local height = body + 42
  local x, y = (ui.width - width) // 2, (ui.height - height) // 2
  if screen == "finished" then
    -- Out of the way of whatever results the mode shows.
    x, y = 12, ui.height - height - 12
  else
    ui:rect(0, 0, ui.width, ui.height, "#16141f70")
  end
  list.panel(ui, x, y, width, height)
  ui:text(TITLES[screen], x + 16, y + 12, { color = list.colors.accent })
  list.draw(ui, choices, selected, { x = x + 8, y = y + 36, width = width - 16, height = body })
end

---@param ui camber.Ui
function shell.draw(ui)
  if screen == "menu" then
    setup.draw(ui, rows(), selected)
  elseif screen ~= "playing" then
    draw_dialog(ui)
  end
  draw_notice(ui)
end

return shell
