-- The vehicle my_mod:buggy. Change a number and save while you drive it. Units are SI, and every
-- key that is left out is worked out from these.

---@type camber.VehicleDef
return {
  name = "Buggy",
  handling = "tyre", -- or "arcade", "kinematic", "bike", "boat"
  style = "hatchback",
  color = "orange",
  mass = 900,
  length = 3.7,
  width = 1.7,
  grip = 1.3,
  motor = { power = 90e3 },
}
