local layout = require("lib/layout")

---@param x number
---@param y number
---@param heading_deg number
---@param height number
---@return table
local function jump(x, y, heading_deg, height)
  return {
    x = x,
    y = y,
    heading_deg = heading_deg,
    height = height,
    length = 11 * height + 7,
    width = 21,
    surface = "dirt",
  }
end

return {
  name = "Roadrunner Gulch",
  description = "Dirt, dust and three big jumps between the buttes.",
  vehicles = { "rally", "mule" },
  circuit = {
    theme = "themes/canyon",
    points = layout.rounded({
      { 0, 0 },
      { 230, 0, radius = 30 },
      { 235, 95, radius = 26 },
      { 160, 110, radius = 22 },
      { 150, 190, radius = 26 },
      { -90, 190, radius = 30 },
      { -85, 110, radius = 20 },
      { -190, 95, radius = 26 },
      { -175, 0, radius = 26 },
    }, 12),
  },
  humps = { jump(75, 0, 0, 1.1), jump(85, 190, 0, 0.9), jump(20, 190, 0, 1.1) },
}
