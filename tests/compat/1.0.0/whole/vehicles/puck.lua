return {
  handling = "body",
  mass = 100,
  shape = "round",
  length = 1,
  rolling_resistance = 0,
  drag = 0,
  body = { damping = 0, spin_damping = 0 },
}
