return {
  name = "Mule",
  description = "A heavy four-wheel-drive pickup. Wide in corners, strong out of them.",
  handling = "tyre",
  mass = 1900,
  length = 4.9,
  width = 2,
  height = 1.75,
  cg_height = 0.5,
  grip = 1.28,
  axles = {
    { x = 1.35, wheel_radius = 0.43, drive = 0.4 },
    { x = -1.6, wheel_radius = 0.43, drive = 0.6 },
  },
  steering = { lock_deg = 36, rate_deg = 180 },
  motor = { power = 205e3, max_force = 14000, max_speed = 34 },
  drag = 2.9,
  suspension = { frequency = 1.3, damping = 0.45, pitch_deg = 3.2, roll_deg = 3.6 },

  color = "blue",
  style = "pickup",
  extras = {
    { x = -1.2, y = 0.3, z = 0.98, length = 0.7, height = 0.45, bevel = 0.04, heading_deg = 12, color = "sand" },
    { shape = "cylinder", x = -1.9, y = -0.33, z = 0.98, length = 0.72, height = 0.24, bevel = 0.06, color = "dark" },
    { shape = "cylinder", x = -1.9, y = -0.33, z = 1.2, length = 0.32, height = 0.04, color = "white" },
    { x = 0.35, y = 0.3, z = 1.73, length = 0.16, width = 0.3, height = 0.14, color = "lamp", mirror = true },
  },
}
