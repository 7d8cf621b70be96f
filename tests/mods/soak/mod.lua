return { id = "soak", version = "1.0.0", api = 1, depends = { "harbour" } }
