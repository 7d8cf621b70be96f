return {
  handling = "arcade",
  arcade = {
    grip_rate = 7,
    damping = 0.2,
    rest_friction = 1,
    turn_speed = 12,
    yaw_damping = 6,
    slide_distance = 1.5,
    slide_drain = 2,
    slide_curve = -1,
    slide_loss = 0.5,
    speed_loss = 0.1,
    brake_loss = 0.2,
    handbrake_loss = 0.6,
  },
}
