return {
  mass = 1000,
  drag = 0,
  rolling_resistance = 0,
  motor = { max_force = 4000, max_speed = 40, power = 400e3, reverse_speed = 10, run_down = 0 },
  parts = {
    ["base:doors"] = {},
    ["base:wipers"] = {},
    ["base:lamps"] = { switch = "on" },
    ["base:horn"] = { frequency = 400 },
    ["base:nitro"] = { force = 5000, seconds = 2, refill_seconds = 10 },
  },
}
