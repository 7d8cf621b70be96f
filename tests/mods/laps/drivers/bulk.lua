-- Does what `fields` does, in two calls.
return {
  drive = function(_, car)
    local x, y, heading, speed, vx, vy, yaw_rate, z = car:motion()
    car:control(x + y + z, vx + vy + speed, heading + yaw_rate)
  end,
}
