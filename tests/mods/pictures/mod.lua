return { id = "pictures", version = "1.0.0", api = 1, depends = { "harbour" } }
