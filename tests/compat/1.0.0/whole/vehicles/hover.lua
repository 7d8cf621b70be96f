return {
  handling = "body",
  in_water = "hovers",
  mass = 400,
  rolling_resistance = 0.01,
  parts = { ["base:fan"] = { thrust = 1500, side_damping = 0.5 } },
}
