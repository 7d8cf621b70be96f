local layout = require("lib/layout")

---@param x number
---@param y number
---@param length number
---@param width number
---@return table
local function ice(x, y, length, width)
  local points = {}
  for i = 1, 18 do
    local angle, reach = i * math.pi / 9, 0.42 + 0.16 * math.random()
    points[i] = { x + reach * length * math.cos(angle), y + reach * width * math.sin(angle) }
  end
  return { surface = "ice", points = points }
end

return {
  name = "Goldeneye Tarn",
  description = "Long, fast sweeps in the snow, and sheets of bare ice to coast across.",
  vehicles = { "rally", "taxi", "mule" },
  circuit = {
    theme = "themes/alpine",
    points = layout.rounded({
      { 0, 0 },
      { 190, 0, radius = 48 },
      { 225, 130, radius = 44 },
      { 120, 165, radius = 46 },
      { 55, 105, radius = 34 },
      { -30, 175, radius = 44 },
      { -185, 150, radius = 50 },
      { -175, 0, radius = 48 },
    }, 15),
  },
  areas = { ice(45, 4, 30, 8), ice(85, -4, 24, 7), ice(-85, -4, 22, 7), ice(-75, 172, 22, 6) },
}
