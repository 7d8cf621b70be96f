return { circuit = { file = "maps/ring.csv", theme = "base:themes/alpine" } }
