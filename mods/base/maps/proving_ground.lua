return {
  name = "Proving ground",
  description = "A straight, a skid pad, six surfaces, steps, humps, a jump, slopes and a pond.",
  -- It takes longer to lay out than all the rest of the mod takes to load, so that waits for a run.
  generate = function() return (require("lib/proving/grounds")) end,
}
