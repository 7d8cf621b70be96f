---@type camber.VehicleDef
return {
  name = "Striker",
  handling = "arcade",
  style = "hatchback",
  mass = 800,
  length = 3.4,
  width = 1.8,
  grip = 1.5,
  steering = { lock_deg = 38, rate_deg = 300 },
  motor = { power = 140e3, max_force = 10000, max_speed = 19 },
  parts = { ["base:nitro"] = {} },
}
