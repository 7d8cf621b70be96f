-- Writes the mod that tests/pictures/files photographs: a van of voxels, and a car that is a picture.

local camber = require("support/camber")
local files = require("support/files")
local shell = require("support/shell")

local COLORS = { 0xf6f4ea, 0x2c9c94, 0x4f86a4, 0x221f2e, 0xfbe68a, 0xd4453e }
local WHITE, TEAL, GLASS, DARK, LAMP, RED = 1, 2, 3, 4, 5, 6

local function van_at(across, y, z)
  local wheel = math.min(math.abs(y - 6.5), math.abs(y - 24.5)) ^ 2 + (z - 2.5) ^ 2
  if across > 4 and wheel < 9 then return wheel < 2 and WHITE or DARK end
  local nose = math.max(z - 7, 0) // 2 + (z > 7 and 3 or 0)
  if z < 2 or across > 6 or y < nose or z == 13 and (across > 5 or y > 30) then return nil end
  if z == 2 then return DARK end
  if (y == 0 or y == 31) and across > 3 and (z == 5 or z == 6) then
    return y == 0 and LAMP or RED
  end
  if
    z > 8
    and z < 12
    and (y <= nose + 1 and across < 5 or y > nose + 1 and y % 7 > 1 and y < 28)
  then
    return GLASS
  end
  return z > 7 and WHITE or TEAL
end

local voxels, palette = {}, ""
for cell = 0, 14 * 32 * 14 - 1 do
  local x, y, z = cell % 14, cell // 14 % 32, cell // (14 * 32)
  local color = van_at(math.abs(x - 6.5), y, z)
  voxels[#voxels + 1] = color and { x, y, z, color }
end
for i = 1, 256 do
  palette = palette .. (">I3B"):pack(COLORS[i] or 0, 255)
end

local function racer_at(x, y)
  local across = math.abs(x - 13.5)
  if across > 9 and (math.abs(y - 13) < 5 or math.abs(y - 46) < 6) then return 0x322f42ff end
  if y > 54 or y < 4 and across < 11 then return 0xf6f4eaff end
  if across > math.min(2 + y / 4, 8) then return 0 end
  return across ^ 2 + (y - 33) ^ 2 < 10 and 0xfbe68aff or across < 2 and 0xf6f4eaff or 0xd4453eff
end

camber.mod({
  ["van.vox"] = files.vox(
    150,
    files.vox_model({ 14, 32, 14 }, voxels),
    files.vox_chunk("RGBA", palette)
  ),
  ["racer.png"] = files.picture(28, 60, racer_at),
  ["tree.png"] = shell.read("mods/base/tiled/tree.png"),
  ["vehicles/van.lua"] = 'return { length = 4.6, width = 2, model = "van.vox" }',
  ["vehicles/racer.lua"] = 'return { length = 4.6, width = 2, height = 0.9, model = "racer.png" }',
  ["maps/m.lua"] = 'return { ground = "base:concrete", props = { { model = "tree.png", at = { { x = -11, y = 4 }, { x = 11, y = 3 } } } } }',
  ["modes/m.lua"] = camber.starting(
    [[for i = -1, 1 do
    world:spawn({ vehicle = "van", x = 6 * i, y = 3, heading = i - 1.2 })
    world:spawn({ vehicle = "racer", x = 7 * i, y = -4, heading = i - 0.7 })
  end world:camera({ x = 0, y = 1, zoom = 3 }) world:finish()]],
    'map = "m"'
  ),
}, os.getenv("CAMBER_SCRATCH") .. "/t")
