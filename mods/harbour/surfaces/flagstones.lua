return {
  name = "Flagstones",
  extends = "base:paving",
  color = "#9894a0",
  speckle = 0.02,
  tiles = { length = 1.17, width = 1.17 },
}
