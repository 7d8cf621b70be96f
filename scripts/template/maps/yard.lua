-- A walled yard with a jump. Its zones are the gates of the mode `dash`.

---@type camber.MapDef
return {
  name = "Yard",
  ground = "base:asphalt",
  walls = {
    { points = { { -25, -30 }, { 85, -30 }, { 85, 55 }, { -25, 55 } }, closed = true, height = 1 },
  },
  areas = {
    { surface = "base:grass", points = { { 12, 9 }, { 44, 9 }, { 44, 20 }, { 12, 20 } } },
  },
  ramps = { { x = 20, y = 0, length = 6, width = 6, rise = 0.6 } },
  zones = {
    { name = "first", x = 55, y = 0, radius = 6 },
    { name = "second", x = 55, y = 30, radius = 6 },
    { name = "last", x = 0, y = 30, radius = 6 },
  },
}
