---@type camber.VehicleDef
return {
  name = "Getaway car",
  handling = "arcade",
  style = "coupe",
  color = "yellow",
  mass = 1300,
  length = 4.2,
  grip = 1.4,
  motor = { power = 170e3, max_force = 12000, max_speed = 24 },
  parts = { ["base:lamps"] = {}, ["base:nitro"] = {} },
}
