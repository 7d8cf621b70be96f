-- A frozen table takes five times as long to read as a plain one, and a driver reads a hundred
-- values a call. This keeps one plain copy of each, which nothing may change or put in `state`.

local copies = {}

---@generic T: table
---@param frozen T a list of numbers, or a record of values and such tables
---@return T
local function thaw(frozen)
  local copy = copies[frozen]
  if copy then return copy end
  copy = table.move(frozen, 1, #frozen, 1, {})
  if #copy == 0 then
    for key, value in pairs(frozen) do
      copy[key] = type(value) == "table" and thaw(value) or value
    end
  end
  copies[frozen] = copy
  return copy
end

return thaw
