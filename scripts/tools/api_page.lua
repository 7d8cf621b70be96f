-- docs/api.md, from the stubs in types/api.lua.

local OPENING = [[
# Lua API

<!-- Made by scripts/tools/reference.lua from scripts/types/api.lua. -->

Units are SI. World x is east and y north, and a heading is radians anticlockwise from east. A car's
x is forward and its y is left. [keys.md](keys.md) has the keys of each definition and of `spawn`
and `place`; [modding.md](modding.md) says what scripts may do and when. A `?` marks what may be
left out, or nil. Angles are radians, and any that is in degrees has a name that ends in `_deg`.

## Globals

| Name | Meaning |
|---|---|
| `require(path)` | A module of this mod, or `"mod:path"` of `base` or a dependency. It is frozen. |
| `print(...)` | Writes to stderr, with the file and line. |]]

---@param name string
---@param meaning string
---@return string
local function row(name, meaning) return ("| %s | %s |"):format(name, meaning) end

---@class tools.Notes what the comment above a function says
---@field about string[]
---@field optional table<string, boolean>
---@field returns string[]

---@param name string
---@param parameters string
---@param notes tools.Notes
---@return string
local function function_row(name, parameters, notes)
  parameters = parameters:gsub(
    "[%w_]+",
    function(word) return notes.optional[word] and word .. "?" end
  )
  local returns = #notes.returns > 0 and (" → `%s`"):format(table.concat(notes.returns, ", "))
    or ""
  return row(("`%s(%s)`%s"):format(name, parameters, returns), table.concat(notes.about, " "))
end

---@return string
return function()
  local lines, notes = { OPENING }, { about = {}, optional = {}, returns = {} }
  for line in io.lines("scripts/types/api.lua") do
    local class = line:match("^%-%-%-@class camber%.(%w+)")
    local field, kind, meaning = line:gsub("%b<>", ""):match("^%-%-%-@field ([%w_]+) (%S+) (.*)")
    local name, parameters = line:match("^function ([%w_.:]+)%((.*)%) end$")
    if class then
      lines[#lines + 1] = ("\n## %s\n\n| Name | Meaning |\n|---|---|"):format(class)
    elseif field then
      lines[#lines + 1] = row(
        ("`%s`: %s"):format(field, kind:gsub("camber%.", ""):gsub('^".*', "string")),
        meaning .. "."
      )
    elseif name then
      lines[#lines + 1] = function_row(name, parameters, notes)
    elseif line == "" then
      notes = { about = {}, optional = {}, returns = {} }
    else
      notes.about[#notes.about + 1] = line:match("^%-%-%-([^@].*)")
      notes.returns[#notes.returns + 1] = line:match("^%-%-%-@return [^ <(]+ ([%w_]+)")
      notes.optional[line:match("^%-%-%-@param ([%w_]+)%?") or ""] = true
    end
  end
  return table.concat(lines, "\n") .. "\n"
end
