return { name = "Person", handling = "walker", color = "yellow", bounce = 0, parts = { legs = {} } }
