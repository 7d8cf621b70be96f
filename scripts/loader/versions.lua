-- Versions such as "1.2.0", and requirements such as "harbour >= 1.0".

local versions = {}

---What follows a hyphen or a plus is a label, and is not compared.
---@param version string
---@return integer[]
local function numbers_of(version)
  local numbers = {}
  for digits in version:match("^[^-+]*"):gmatch("%d+") do
    numbers[#numbers + 1] = tonumber(digits)
  end
  return numbers
end

---@param version string
---@return boolean
function versions.is_valid(version) return (version:match("^[^-+]*") .. "."):gsub("%d+%.", "") == "" end

---@param a string
---@param b string
---@return integer # -1, 0 or 1
function versions.compare(a, b)
  local first, second = numbers_of(a), numbers_of(b)
  for i = 1, math.max(#first, #second) do
    local one, other = first[i] or 0, second[i] or 0
    if one ~= other then return one < other and -1 or 1 end
  end
  return 0
end

-- For each operator, the results of `compare` that satisfy it.
local OPERATORS = {
  [">="] = { [0] = true, [1] = true },
  [">"] = { [1] = true },
  ["<="] = { [0] = true, [-1] = true },
  ["<"] = { [-1] = true },
  ["="] = { [0] = true },
  ["=="] = { [0] = true },
}

---@param requirement string
---@return string? id nil if it is malformed
---@return (fun(version: string): boolean)? accepts
function versions.parse_requirement(requirement)
  local id, operator, bound = requirement:match("^%s*([%w_-]+)%s*([<>=]*)%s*(%S*)%s*$")
  if operator == "" and bound == "" then
    return id, function() return true end
  elseif id and OPERATORS[operator] and versions.is_valid(bound) then
    return id,
      function(version) return OPERATORS[operator][versions.compare(version, bound)] == true end
  end
end

return versions
