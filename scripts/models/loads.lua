-- Plain bodies.

local kit = require("models/kit")
local slab = kit.slab

---@type table<string, camber.Style>
local styles = {}

function styles.crate(spec)
  return kit.fit(spec, {
    slab(-0.47, 0.47, 0, 0.98, 0.94, { bevel = 0.03 }),
    slab(-0.5, 0.5, 0, 1, 0.12, kit.pair(0.28, "sand")),
  })
end

function styles.ball(spec)
  return kit.stretch({
    slab(-0.5, 0.5, 0, 1, 1, { shape = "ball" }),
    slab(-0.2, 0.2, -0.01, 1.02, 1.04, { shape = "ball", color = "#f6f4ea" }),
  }, spec.width, spec.width, spec.height, 0)
end

return styles
