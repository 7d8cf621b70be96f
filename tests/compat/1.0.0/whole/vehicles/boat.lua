return {
  handling = "boat",
  boat = { damping = 0.2, side_damping = 1.4, keel = 0.1, yaw_damping = 2 },
}
