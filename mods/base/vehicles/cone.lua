return {
  name = "Cone",
  handling = "body",
  shape = "round",
  mass = 4,
  length = 0.5,
  height = 0.75,
  rolling_resistance = 0.8,
  bounce = 0.3,
  color = "orange",
  model = {
    { length = 0.5, height = 0.07 },
    { shape = "cylinder", length = 0.42, height = 0.75, taper = { side = 0.16 } },
    {
      shape = "cylinder",
      z = 0.33,
      length = 0.31,
      height = 0.17,
      taper = { side = 0.035 },
      color = "#f6f4ea",
    },
  },
}
