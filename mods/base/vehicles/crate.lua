return {
  name = "Crate",
  handling = "body",
  mass = 60,
  length = 0.9,
  height = 0.8,
  rolling_resistance = 0.55,
  in_water = "floats",
}
