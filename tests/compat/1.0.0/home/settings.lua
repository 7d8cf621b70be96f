return { format = 1, data = {
  ["bindings"] = {
    ["base:arrows"] = {
      ["brake"] = {
        "key:B",
      },
    },
  },
  ["console_history"] = {
    "car.color = \"teal\"",
  },
  ["dead_zone"] = 0.2,
  ["disabled_mods"] = {
    "unwanted",
  },
  ["effects_volume"] = 0.9,
  ["engine_volume"] = 0.9,
  ["last_choices"] = {
    ["map"] = "base:larkfield",
    ["mode"] = "base:race",
    ["options"] = {
      ["laps"] = 2,
      ["opponents"] = 3,
    },
    ["players"] = 1,
    ["vehicle"] = "base:comet",
  },
  ["music_volume"] = 0.9,
  ["rumble"] = false,
  ["shake"] = false,
  ["signal_volume"] = 0.9,
  ["volume"] = 0.6,
} }
