return {
  name = "Boards",
  extends = "base:planks",
  noise = 0.3,
  tiles = { length = 8, width = 0.44 },
}
