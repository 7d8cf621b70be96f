local layout = require("base:lib/layout")

local map = {
  extends = "bare",
  options = {
    length = {
      default = 150,
      min = 100,
      max = 300,
      step = 50,
      whole = true,
      label = "Length",
      presets = { Short = 100, Long = 300 },
    },
  },
}

function map.generate(options)
  local far = options.length
  local corners = {
    { 0, 0 },
    { far, 0, radius = 30 },
    { far, 90, radius = 30, width = 12 },
    { -far, 90, radius = 30 },
    { -far, 0, radius = 30 },
  }
  return {
    circuit = {
      points = layout.rounded(corners, 12),
      width = 12,
      dressed = true,
      theme = "lib/theme",
    },
  }
end

return map
