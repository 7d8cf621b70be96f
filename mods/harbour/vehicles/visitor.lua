return { name = "Visitor", extends = "person", walker = { hair = "#eab63e", trousers = "#8f96ad" } }
