return {
  handling = "walker",
  walker = {
    turn_rate_deg = 600,
    step_height = 0.4,
    wading_depth = 0.7,
    skin = "#c08060",
    hair = "#202020",
    trousers = "#304080",
  },
}
