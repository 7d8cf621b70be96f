local layout = require("lib/layout")

return {
  name = "Heron Mere",
  description = "A course for boats, roped off between the islets.",
  vehicles = { "speedboat" },
  circuit = {
    theme = "themes/lake",
    points = layout.rounded({
      { 0, 0 },
      { 140, 0, radius = 36 },
      { 160, 110, radius = 34 },
      { 60, 135, radius = 36 },
      { 10, 85, radius = 28 },
      { -60, 150, radius = 34 },
      { -165, 105, radius = 36 },
      { -135, 0, radius = 36 },
    }, 18),
  },
  water = {
    {
      points = { { -330, -170 }, { 330, -170 }, { 330, 320 }, { -330, 320 } },
      depth = 4,
      swell = 0.06,
    },
  },
}
