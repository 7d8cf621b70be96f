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
  ["~="] = { [-1] = true, [1] = true },
}

---@class camber.Requirement
---@field id string
---@field written string
---@field accepts fun(version: string): boolean

---An id and any number of bounds, which must all hold: "harbour >= 1.2, < 2".
---@param written string
---@return camber.Requirement? # nil if it is malformed
function versions.parse_requirement(written)
  local id, rest = written:match("^%s*([%w_-]+)(.*)$")
  local bounds, sound = {}, id ~= nil
  local left_over = (rest or ""):gsub("([<>=~]+)%s*([^%s,<>=~]+)", function(operator, bound)
    bounds[#bounds + 1] = { OPERATORS[operator], bound }
    sound = sound and OPERATORS[operator] ~= nil and versions.is_valid(bound)
    return ""
  end)
  if not sound or left_over:find("[^%s,]") then return nil end

  ---@param version string
  ---@return boolean
  local function accepts(version)
    for _, bound in ipairs(bounds) do
      if not bound[1][versions.compare(version, bound[2])] then return false end
    end
    return true
  end

  return { id = id, written = written, accepts = accepts }
end

return versions
