return {
  extends = "plain",
  parts = { ["base:nitro"] = false },
  motor = { max_speed = 20 },
  model = "art/brick.vox",
  model_heading_deg = 180,
  model_scale = 0.9,
}
