return {
  name = "Ball",
  handling = "body",
  shape = "round",
  mass = 25,
  length = 1.6,
  rolling_resistance = 0.04,
  body = { damping = 0.15 },
  bounce = 0.75,
  in_water = "floats",
  color = "red",
}
