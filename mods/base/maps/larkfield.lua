local layout = require("lib/layout")

return {
  name = "Larkfield Park",
  description = "A club circuit in the woods: one long straight, a hairpin and a run of esses.",
  circuit = {
    points = layout.rounded({
      { 0, 0, width = 13 },
      { 150, 0, radius = 30, width = 13 },
      { 190, 92, radius = 26 },
      { 112, 118, radius = 24 },
      { 122, 210, radius = 19, width = 12.5 },
      { 72, 216, radius = 19, width = 12.5 },
      { 52, 92, radius = 32 },
      { -48, 78, radius = 48 },
      { -108, 172, radius = 36 },
      { -222, 148, radius = 40 },
      { -176, 74, radius = 30 },
      { -236, 0, radius = 19, width = 13 },
    }, 11),
  },
}
