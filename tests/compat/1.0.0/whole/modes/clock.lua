return {
  start = function(state, world)
    state.rings = {}
    world:every(0.5, "ring", 3)
  end,
  on = {
    ring = function(state, world, most)
      state.rings[#state.rings + 1] = world.tick
      if #state.rings == most then assert(world:cancel("ring")) end
    end,
  },
}
