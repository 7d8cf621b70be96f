return {
  start = function(_, _, world) world:every(0.1, "ring") end,
  on = { ring = function(_, car, world) world:emit("ticked", { car = car }) end },
}
