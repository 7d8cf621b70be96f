-- Stores a value of each kind.
return {
  players = { min = 0, max = 0 },
  pick_map = function(_, load) return load("kept") and "bare" or "yard" end,
  start = function(_, world)
    world:save("kept", {
      list = { 1, 2.5, "three" },
      text = 'é "quoted"\n',
      at = vec(1.5, -2),
      big = math.maxinteger,
      third = 1 / 3,
      [true] = "yes",
    })
    world:finish({ map = world.map.id })
  end,
}
