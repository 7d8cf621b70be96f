-- Reads eight values and sets three controls, a field at a time.
return {
  drive = function(_, car)
    local x, y, heading, speed = car.x, car.y, car.heading, car.speed
    local vx, vy, yaw_rate, z = car.vx, car.vy, car.yaw_rate, car.z
    car.throttle, car.brake, car.steer = x + y + z, vx + vy + speed, heading + yaw_rate
  end,
}
