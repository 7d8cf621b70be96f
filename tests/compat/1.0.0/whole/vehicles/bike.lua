return { handling = "bike", bike = { lean_deg = 25 } }
