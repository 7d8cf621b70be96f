return { id = "behaviour", name = "How vehicles must behave", version = "1.0.0", api = 1 }
