-- The mods screen: each with its version and state, a switch, and why it failed.

local list = require("shell/list")
local notices = require("shell/notices")
local orders = require("shell/orders")
local settings = require("services/settings")
local tables = require("tables")

local screen = {}

local colors = list.colors
local MARGIN, LIST_WIDTH = 24, 312
local STATES = { loaded = "On", off = "Off", failed = "Failed", replaced = "Replaced" }
local PLACES = { bundled = "Comes with Camber", installed = "Installed", named = "Named by --mod" }
local TROUBLE = "#f58a62"

---@type table[]
local mods = {}
---@type string? the path of the selected mod, which outlasts a new catalog
local chosen

---@param catalog table<string, table[]>
function screen.open(catalog)
  mods = tables.append(tables.copy(catalog.mods), catalog.skipped or {})
  table.sort(
    mods,
    function(a, b) return a.id ~= b.id and (a.id == "base" or b.id ~= "base" and a.id < b.id) end
  )
end

---@param path string
function screen.select(path) chosen = path end

---@return integer
local function selected()
  for i, mod in ipairs(mods) do
    if mod.path == chosen then return i end
  end
  return chosen == "" and #mods + 1 or 1
end

---@param mod table
local function switch(mod)
  if mod.fixed then
    local reason = mod.id == "base" and "Every mod builds on it" or "It was named by --mod"
    return notices.say({ text = reason .. ", so it stays on" })
  end
  local written = settings.change("disabled_mods", function(ids)
    local place = tables.find(ids, mod.id)
    if place then table.remove(ids, place) end
    if mod.state ~= "off" then table.insert(ids, mod.id) end
  end)
  if written then return orders.give({ catalog = true }) end
  notices.say({ text = "settings.lua cannot be written; the terminal says why", failed = true })
end

---@return shell.Row[]
local function rows()
  local choices = {}
  for i, mod in ipairs(mods) do
    local troubled = mod.state == "failed" or mod.state == "loaded" and mod.problems[1]
    choices[i] = {
      label = list.shorten(mod.name, 20),
      hint = ("%s  %s"):format(
        list.shorten(mod.version or "", 10),
        troubled and mod.state == "loaded" and "Faults" or STATES[mod.state]
      ),
      color = troubled and TROUBLE or mod.state ~= "loaded" and colors.dim or nil,
      change = function() switch(mod) end,
    }
  end
  choices[#choices + 1] = { label = "Back" }
  return choices
end

---@param button string
---@return boolean leave
function screen.press(button)
  if button == "pause" or button == "back" then return true end
  if button == "accept" and selected() > #mods then
    chosen = nil
    return true
  end
  local moved = list.press(rows(), selected(), button)
  chosen = mods[moved] and mods[moved].path or ""
  return false
end

---@param ui camber.Ui
---@param mod table
---@param x number
---@param width number
local function draw_details(ui, mod, x, width)
  local columns = (width - 32) // 6
  local paragraphs = {
    { mod.description or "", colors.text },
    { (mod.author or "") ~= "" and "By " .. mod.author or "", colors.dim },
    { (mod.depends or {})[1] and "Needs " .. table.concat(mod.depends, "; ") or "", colors.dim },
    { ("%s: %s"):format(PLACES[mod.place], mod.path), colors.dim },
  }
  for _, problem in ipairs(mod.problems) do
    paragraphs[#paragraphs + 1] = { problem, TROUBLE }
  end
  local placed, y = {}, MARGIN + 40
  for _, paragraph in ipairs(paragraphs) do
    local words = list.wrap(list.shorten(paragraph[1], 600), columns)
    local height = select(2, ui:measure(words, "small")) + 8
    if paragraph[1] ~= "" and y + height < ui.height - MARGIN then
      placed[#placed + 1], y = { words, y, paragraph[2] }, y + height
    end
  end
  list.panel(ui, x, MARGIN, width, y - MARGIN + 4)
  local title = mod.name == mod.id and mod.id or ("%s (%s)"):format(mod.name, mod.id)
  ui:text(list.shorten(title, (width - 32) // 8), x + 16, MARGIN + 14, { color = colors.accent })
  for _, paragraph in ipairs(placed) do
    ui:text(paragraph[1], x + 16, paragraph[2], { size = "small", color = paragraph[3] })
  end
end

---@param ui camber.Ui
function screen.draw(ui)
  local choices, header, footer = rows(), 52, 44
  local body = math.min(#choices * list.ROW_HEIGHT, ui.height - 2 * MARGIN - header - footer)
  list.panel(ui, MARGIN, MARGIN, LIST_WIDTH, header + body + footer)
  ui:text("Mods", MARGIN + 16, MARGIN + 12, { size = "large" })
  list.draw(
    ui,
    choices,
    selected(),
    { x = MARGIN + 8, y = MARGIN + header, width = LIST_WIDTH - 16, height = body }
  )
  local help = "Enter turns a mod on or off.\nDrop a zip on this window to install it."
  ui:text(help, MARGIN + 16, MARGIN + header + body + 10, { size = "small", color = colors.dim })
  local x = MARGIN + LIST_WIDTH + 12
  if mods[selected()] then
    draw_details(ui, mods[selected()], x, math.min(ui.width - MARGIN - x, 480))
  end
end

return screen
