local layout = require("lib/layout")

local whoops = {}
for i = 1, 4 do
  whoops[i] = { x = 85 - 13 * i, y = 85, length = 11, width = 25, height = 0.3, surface = "dirt" }
end

return {
  name = "Buzzard Bowl",
  description = "A short, wide dirt oval with a kink, and a run of whoops down the back.",
  vehicles = { "mule", "flatbed", "rally" },
  circuit = {
    theme = "themes/canyon",
    points = layout.rounded({
      { 0, 0 },
      { 115, 0, radius = 32 },
      { 118, 85, radius = 32 },
      { -40, 85, radius = 40 },
      { -85, 112, radius = 24 },
      { -145, 70, radius = 26 },
      { -115, 0, radius = 30 },
    }, 16),
  },
  humps = whoops,
}
