local hero = require("harbour:lib/hero")

return {
  bindings = { board = hero.binding },
  start = function(state, world)
    world:spawn({ vehicle = "harbour:taxi" })
    state.own = hero.arrive(world, 1, vec(0, 2.5), true)
  end,
  tick = function(state, world, dt) hero.tick(world, state.own, dt) end,
}
