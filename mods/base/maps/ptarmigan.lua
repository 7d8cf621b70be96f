local layout = require("lib/layout")

return {
  name = "Ptarmigan Pass",
  description = "Hairpin after hairpin on packed snow, with banks close on both sides.",
  vehicles = { "rally", "mule" },
  circuit = {
    theme = "themes/alpine",
    points = layout.rounded({
      { 0, 0 },
      { 130, 0, radius = 20 },
      { 135, 52, radius = 20 },
      { 20, 58, radius = 19 },
      { 18, 108, radius = 19 },
      { 150, 118, radius = 22 },
      { 165, 180, radius = 26 },
      { 40, 215, radius = 50 },
      { -70, 170, radius = 34 },
      { -55, 100, radius = 22 },
      { -130, 70, radius = 22 },
      { -110, 0, radius = 22 },
    }, 10),
  },
}
