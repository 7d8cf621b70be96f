return {
  name = "Yard",
  ground = "base:asphalt",
  walls = { { points = { { 50, -20 }, { 50, 20 } }, height = 1 } },
  areas = { { surface = "base:grass", points = { { 0, 8 }, { 50, 8 }, { 50, 20 }, { 0, 20 } } } },
}
