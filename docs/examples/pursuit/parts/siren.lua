-- A light bar and a two-tone siren, for any vehicle. Both run while the action `siren` is set.

local FLASH_SECONDS, TONE_SECONDS = 0.2, 0.5

---@type camber.PartDef
local part = { name = "Siren", rate = 10, bindings = { siren = { "key:B", "pad:b" } } }

function part.shapes(spec)
  local shapes = {}
  for color, y in pairs({ red = 0.35, blue = -0.35 }) do
    local z = spec.height
    table.insert(
      shapes,
      { x = -0.2, y = y, z = z, length = 0.35, width = 0.6, height = 0.15, color = color }
    )
    table.insert(shapes, {
      x = -0.2,
      y = y,
      z = z,
      length = 0.55,
      width = 0.7,
      height = 0.25,
      color = color,
      finish = "glow",
      piece = "beacon",
      pose = color,
    })
    table.insert(shapes, {
      shape = "light",
      y = y,
      z = z + 0.3,
      length = 9,
      brightness = 2,
      color = color,
      finish = "glow",
      piece = "beacon",
      pose = color,
    })
  end
  return shapes
end

function part.tick(_, car, world)
  if car.actions.siren == 0 then
    car:show("beacon")
    return
  end
  -- Each car keeps its own time, so that several do not sound as one.
  local time = world.time + 0.17 * car.id
  car:show("beacon", time // FLASH_SECONDS % 2 == 0 and "red" or "blue")
  -- A named note that outlasts the gap between calls is held without a break.
  local frequency = time // TONE_SECONDS % 2 == 0 and 740 or 590
  world:sound({ name = "siren", car = car, frequency = frequency, seconds = 0.25, volume = 0.1 })
end

return part
