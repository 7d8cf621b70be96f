return { handling = "kinematic", kinematic = { drift_deg = 5 }, model = "art/chequer.png" }
