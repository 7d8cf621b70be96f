local layout = require("lib/layout")

return {
  name = "Crossbill Eight",
  description = "A figure of eight with a level crossing in the middle. Look both ways.",
  vehicles = { "taxi", "mule", "van", "kei" },
  circuit = {
    points = layout.rounded({
      { 0, 0 },
      { 90, 0, radius = 30 },
      { 190, 150, radius = 34 },
      { 285, 130, radius = 36 },
      { 280, 10, radius = 30 },
      { 205, -5, radius = 28 },
      { 85, 145, radius = 30 },
      { -30, 160, radius = 24 },
      { -45, 100, radius = 18 },
      { -120, 85, radius = 24 },
      { -115, 0, radius = 26 },
    }, 11),
  },
}
