return { format = 1, data = {
  ["best 75"] = 140,
} }
