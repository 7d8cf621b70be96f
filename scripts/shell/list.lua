-- A menu: a column of rows, each a button or a choice between values.

---@class shell.Row
---@field label string
---@field value? string shown between arrows
---@field hint? string shown small, at its right
---@field color? string
---@field change? fun(step: integer): shell.Order? for left and right
---@field accept? fun(): shell.Order?

local list = {}

list.ROW_HEIGHT = 24
list.colors = {
  panel = "#16141fe6",
  edge = "#4a485c",
  text = "#f6f4ea",
  dim = "#8f96ad",
  accent = "#eab63e",
  ink = "#16141f",
}
local colors = list.colors

---@param rows shell.Row[]
---@param selected integer
---@param button string
---@return integer selected
---@return shell.Order?
function list.press(rows, selected, button)
  local row = rows[selected]
  if button == "up" or button == "down" then
    return (selected + (button == "up" and -2 or 0)) % #rows + 1
  end
  if button == "accept" and row.accept then return selected, row.accept() end
  local step = ({ left = -1, right = 1, accept = 1 })[button]
  return selected, step and row.change and row.change(step) or nil
end

---@param ui camber.Ui
---@param x number
---@param y number
---@param width number
---@param height number
function list.panel(ui, x, y, width, height)
  ui:rect(x, y, width, height, colors.panel)
  ui:rect(x, y, width, 2, colors.accent)
end

---A few words on a small panel.
---@param ui camber.Ui
---@param words string
---@param middle number
---@param y number
---@param color? string
function list.chip(ui, words, middle, y, color)
  local width, height = ui:measure(words, "small")
  ui:rect(middle - width // 2 - 8, y, width + 16, height + 8, color or colors.panel)
  ui:text(words, middle - width // 2, y + 4, { size = "small" })
end

---@param words string
---@param most integer characters
---@return string
function list.shorten(words, most)
  local length = utf8.len(words)
  if (length or #words) <= most then return words end
  return words:sub(1, length and utf8.offset(words, most - 1) - 1 or most - 2) .. ".."
end

---@param words string
---@param columns integer
---@return string
function list.wrap(words, columns)
  local lines = { "" }
  for gap, word in words:gmatch("(%s*)(%S+)") do
    if #lines[#lines] + #gap + #word > columns and lines[#lines] ~= "" then
      lines[#lines + 1], gap = "", ""
    end
    word = gap:gsub("%s", " ") .. word
    while (utf8.len(word) or 0) > columns do
      local cut = utf8.offset(word, columns + 1)
      lines[#lines], word = lines[#lines] .. word:sub(1, cut - 1), word:sub(cut)
      lines[#lines + 1] = ""
    end
    lines[#lines] = lines[#lines] .. word
  end
  return table.concat(lines, "\n")
end

---Draws as many rows as fit, keeping the selected one among them.
---@param ui camber.Ui
---@param rows shell.Row[]
---@param selected integer
---@param box { x: number, y: number, width: number, height: number }
function list.draw(ui, rows, selected, box)
  local fit = math.max(box.height // list.ROW_HEIGHT, 1)
  local first = math.clamp(selected - fit // 2, 1, math.max(#rows - fit + 1, 1))
  if #rows > fit then
    local each = fit * list.ROW_HEIGHT / #rows
    ui:rect(box.x + box.width + 2, box.y, 3, fit * list.ROW_HEIGHT, colors.edge)
    ui:rect(box.x + box.width + 2, box.y + (first - 1) * each, 3, fit * each, colors.accent)
  end
  for i = first, math.min(#rows, first + fit - 1) do
    local row, y = rows[i], box.y + (i - first) * list.ROW_HEIGHT
    local chosen = i == selected
    if chosen then ui:rect(box.x, y, box.width, list.ROW_HEIGHT - 2, colors.accent) end
    local label = list.shorten(row.label, row.value and 12 or 40)
    ui:text(
      label,
      box.x + 8,
      y + 3,
      { color = chosen and colors.ink or row.color or row.value and colors.dim or colors.text }
    )
    if row.hint then
      ui:text(row.hint, box.x + box.width - 8, y + 6, {
        size = "small",
        align = "right",
        color = chosen and colors.ink or row.color or colors.dim,
      })
    end
    if row.value then
      local value = (chosen and "< %s >" or "%s  "):format(list.shorten(row.value, 18))
      ui:text(
        value,
        box.x + box.width - 8,
        y + 3,
        { align = "right", color = chosen and colors.ink or colors.text }
      )
    end
  end
end

return list
