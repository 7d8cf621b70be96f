---@type camber.VehicleDef
return {
  name = "Football",
  extends = "base:ball",
  length = 2,
  color = "white",
  bounce = 0.6,
  body = { damping = 0.5 },
}
