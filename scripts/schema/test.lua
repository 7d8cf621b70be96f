-- One case in a mod's tests/. A bare function is a case with only `run`.

local field = require("schema/field")

return field.record({
  title = "Test",
  fields = {
    field.callback({
      key = "run",
      required = true,
      takes = "t, world",
      about = "It may do all that a mode may",
    }),
    field.id({
      key = "mode",
      kind = "modes",
      about = "Runs along with the test, and ticks before it",
      usually = "none",
    }),
    field.data({ key = "map", about = "An id, or a map's keys in a table", usually = "the mode's" }),
    field.map({ key = "options", of = field.data(), about = "The mode's" }),
    field.id({ key = "vehicle", kind = "vehicles", about = "As `--vehicle`" }),
    field.id({ key = "input", kind = "inputs", about = "As `--input`" }),
    field.number({ key = "players", whole = true, min = 0, max = 4, about = "As `--players`" }),
    field.flag({
      key = "humans",
      about = "Players' cars are worked by `t.press`, and not by drivers",
    }),
    field.number({ key = "seed", whole = true, min = 0, usually = "0" }),
  },
})
