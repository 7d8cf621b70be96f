return {
  name = "Van",
  handling = "tyre",
  mass = 1800,
  length = 5,
  width = 2,
  axles = {
    { x = 1.5, track = 1.7, wheel_radius = 0.35, steer = 1, drive = 0, brake = 0.6 },
    { x = -1.5, track = 1.7, wheel_radius = 0.35, steer = 0, drive = 1, brake = 0.4 },
  },
  motor = { power = 120e3, max_force = 7000 },
  style = "van",
  color = "orange",
}
