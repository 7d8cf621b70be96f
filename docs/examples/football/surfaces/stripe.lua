---@type camber.SurfaceDef
return { name = "Turf, mown the other way", extends = "turf", color = "#448a44" }
