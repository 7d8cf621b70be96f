return {
  drive = function(_, car)
    car.throttle = 0.25
    if car.actions.fire then car.actions.fire = 0.5 end
  end,
}
