---@type camber.SurfaceDef
return { name = "Turf", color = "#4f9a4a", noise = 0.6, dust_color = "lime" }
