return {
  id = "whole",
  name = "The whole API",
  description = "Uses every function and key of Camber 1.0.0",
  author = "The Camber developers",
  version = "1.0.0",
  api = 1,
  depends = { "harbour >= 1.0" },
  optional = { "absent >= 1.2, < 2" },
  conflicts = { "rival" },
  exports = { "lib" },
  custom = { frozen = true },
}
