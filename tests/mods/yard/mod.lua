return { id = "yard", name = "Yard", version = "1.2.0", api = 1 }
