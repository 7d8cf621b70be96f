-- The tables that functions of the API take.

local field = require("schema/field")
local tables = require("tables")
local measure = field.measure

local LIMIT = 8000

local place = {
  measure("x", "m", -LIMIT, LIMIT, nil, "East"),
  measure("y", "m", -LIMIT, LIMIT, nil, "North"),
  field.number({ key = "heading", unit = "rad", about = "Anticlockwise from east" }),
  measure("speed", "m/s", -300, 300, nil, "Along the nose, with the wheels rolling", "0"),
  field.number({
    key = "slot",
    whole = true,
    min = 1,
    max = 200000,
    about = "On the grid, from 1, in place of x, y and heading",
  }),
}

local driver = {
  field.id({
    key = "driver",
    kind = "drivers",
    about = "For a player's car, only when there are no humans, as in `sim`",
  }),
  field.map({ key = "driver_options", of = field.data() }),
}

local spawn = {
  field.id({ key = "vehicle", kind = "vehicles", usually = "the mode's" }),
  field.color({ key = "color", usually = "the vehicle's" }),
  field.number({ key = "player", whole = true, min = 1, max = 4, about = "Who drives it" }),
  field.id({
    key = "input",
    kind = "inputs",
    about = "The player's one input mapping",
    usually = "the mode's `inputs`",
  }),
}

return {
  spawn = field.record({
    title = "world:spawn",
    fields = tables.append(tables.append(spawn, place), driver),
  }),
  place = field.record({ title = "car:place", fields = place }),
  set_driver = field.record({ fields = driver }),
}
