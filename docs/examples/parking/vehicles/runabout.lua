---@type camber.VehicleDef
return {
  name = "Runabout",
  style = "hatchback",
  color = "yellow",
  mass = 1100,
  length = 3.9,
  width = 1.7,
  steering = { lock_deg = 38 },
  motor = { max_force = 3500, max_speed = 7, reverse_speed = 4 },
}
