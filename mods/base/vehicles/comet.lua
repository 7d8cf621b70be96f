return {
  name = "Comet",
  description = "A light rear-drive coupe. Sharp, and keen to swing its tail.",
  handling = "tyre",
  mass = 1050,
  length = 4.3,
  width = 1.85,
  height = 1.25,
  cg_height = 0.36,
  grip = 1.36,
  axles = {
    { x = 1.3, drive = 0, cornering_stiffness = 105000 },
    { x = -1.25, drive = 1, cornering_stiffness = 150000 },
  },
  steering = { lock_deg = 36, rate_deg = 220 },
  motor = { power = 105e3, max_force = 6600, max_speed = 34.5 },
  handbrake_force = 9000,
  drag = 1.5,
  suspension = { frequency = 1.9, pitch_deg = 2.4, roll_deg = 2.6 },

  color = "red",
  style = "coupe",
  extras = {
    { x = 0.98, y = 0.17, z = 0.73, length = 0.44, width = 0.17, height = 0.03, color = "#f6f4ea", mirror = true },
    { x = 1.6, y = 0.17, z = 0.655, length = 0.88, width = 0.17, height = 0.03, pitch_deg = -11.5, color = "#f6f4ea", mirror = true },
    { x = -0.32, y = 0.17, z = 1.23, length = 0.82, width = 0.17, height = 0.03, color = "#f6f4ea", mirror = true },
  },
}
