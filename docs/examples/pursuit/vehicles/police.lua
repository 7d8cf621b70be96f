---@type camber.VehicleDef
return {
  name = "Police car",
  extends = "getaway",
  style = "saloon",
  color = "white",
  motor = { max_force = 9000 },
  extras = {
    { y = 0.86, z = 0.4, length = 3.6, width = 0.12, height = 0.3, color = "blue", mirror = true },
  },
  parts = { siren = {} },
}
