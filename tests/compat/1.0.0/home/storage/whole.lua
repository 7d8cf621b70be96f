return { format = 1, data = {
  ["kept"] = {
    ["at"] = vec(1.5, -2.0),
    ["big"] = 9223372036854775807,
    ["list"] = {
      1,
      2.5,
      "three",
    },
    ["text"] = "é \"quoted\"\n",
    ["third"] = 0.33333333333333331,
    [true] = "yes",
  },
} }
