return { id = "unwanted" }
