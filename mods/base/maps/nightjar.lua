local layout = require("lib/layout")

return {
  name = "Nightjar Streets",
  description = "Square corners between walls, by the light of the shops.",
  vehicles = { "comet", "taxi", "coupe" },
  hour = 23,
  circuit = {
    theme = "themes/city",
    points = layout.rounded({
      { 0, 0 },
      { 150, 0, radius = 20 },
      { 150, 70, radius = 17 },
      { 215, 70, radius = 17 },
      { 215, 175, radius = 30 },
      { 70, 175, radius = 18 },
      { 70, 105, radius = 17 },
      { -15, 105, radius = 22 },
      { -65, 155, radius = 22 },
      { -135, 155, radius = 20 },
      { -135, 0, radius = 26 },
    }, 12),
  },
}
