local layout = require("lib/layout")

return {
  name = "Swallow Ring",
  description = "Wide and flat out, but for one chicane and a long, tightening bend.",
  vehicles = { "coupe", "comet", "drifter" },
  circuit = {
    points = layout.rounded({
      { 0, 0 },
      { 260, 0, radius = 85 },
      { 300, 170, radius = 70 },
      { 120, 200, radius = 30 },
      { 85, 172, radius = 26 },
      { 45, 205, radius = 30 },
      { -230, 190, radius = 60 },
      { -290, 90, radius = 45 },
      { -215, 0, radius = 30 },
    }, 14),
  },
}
