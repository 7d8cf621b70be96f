return {
  name = "Cobbles",
  grip = 0.85,
  color = "#a09488",
  speckle = 0.1,
  noise = 0.35,
  tiles = { length = 0.75, width = 0.55 },
}
