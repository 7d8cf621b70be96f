-- The bundled modes, each played by modes.c.

local camber = require("support/camber")
local shell = require("support/shell")

local modes = {}

---As the catalog has them.
function modes.bundled()
  local all = camber.assert_clean(camber.parse(camber.run("list", "--json"))).outcome.modes
  assert(all[1], "no mode is listed")
  return all
end

---Gives the finished process. `mod` is the path of one to load as well, or nil.
function modes.play(id, most_players, seconds, seed, mod)
  return shell.run({ shell.build .. "/tests/soak/soak_modes", id, most_players, seconds, seed, mod })
end

return modes
