-- The global `ease`. Each curve takes 0 to 1, and is level outside that.

local ease = {}

-- Each starts gently, and its `out` and `in_out` forms are made from it.
local CURVES = {
  quad = function(x) return x * x end,
  cubic = function(x) return x * x * x end,
  sine = function(x) return 1 - math.cos(x * math.pi / 2) end,
  back = function(x) return x * x * (2.70158 * x - 1.70158) end,
  elastic = function(x) return x * 2 ^ (8 * (x - 1)) * math.cos(7 * math.pi * (x - 1)) end,
}

---@param curve fun(x: number): number
---@return fun(x: number): number
local function bounded(curve)
  return function(x) return x <= 0 and 0 or x >= 1 and 1 or curve(x) end
end

ease.linear = bounded(function(x) return x end)
for name, curve in pairs(CURVES) do
  ease["in_" .. name] = bounded(curve)
  ease["out_" .. name] = bounded(function(x) return 1 - curve(1 - x) end)
  ease["in_out_" .. name] = bounded(
    function(x) return x < 0.5 and curve(2 * x) / 2 or 1 - curve(2 - 2 * x) / 2 end
  )
end

---@generic T
---@param value T
---@param target T
---@param rate number
---@param dt number
---@return T
function ease.damp(value, target, rate, dt) return target + (value - target) * math.exp(-rate * dt) end

---@param value number
---@param target number
---@param step number
---@return number
function ease.toward(value, target, step) return math.clamp(target, value - step, value + step) end

return ease
