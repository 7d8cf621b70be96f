-- Each is typed in a folder that has `whole` and a copy of `home`, in this order. `json` lists keys
-- that it must print, and `makes` a file that it must write.
local RUN = "ticks seconds finished hash result errors timing.physics_s timing.script_s "
local RACE =
  "result.standings.1.position result.standings.1.name result.standings.1.vehicle result.standings.1.finished result.standings.1.laps.1 result.standings.1.seconds "

return {
  { "--version" },
  { "--help" },
  { "sim --help" },
  {
    "sim base:race --map whole/maps/ring.csv --vehicle base:kart --players 1 --seed 3 --set laps=1 --set opponents=0 --json",
    json = RUN .. RACE .. "result.standings.1.player",
  },
  {
    "sim whole:show --mod whole --set map.length=200 --set loud=true --input whole:simple --verify --json",
    json = RUN .. "result.title",
  },
  {
    "sim base:race --seconds 1 --record a.replay --screenshot a.png --telemetry a.csv",
    makes = "a.png",
    columns = "tick time id vehicle x y z heading speed vx vy vz yaw_rate slip_angle pitch roll heave airborne throttle brake handbrake steer reverse steer_angle gear rpm slide progress front_demand rear_demand",
  },
  { "replay a.replay --verify --json", json = "hash errors" },
  { "replay a.replay --seconds 0.1 --fps 30 --fullscreen --screenshot b.png", makes = "b.png" },
  { "play whole:show --mod whole --home home --seconds 0.1 --json", json = RUN },
  {
    "sim base:time_trial --map whole/maps/ring.csv --set laps=1 --json",
    json = "result.laps.1.seconds result.laps.1.splits result.laps.1.counted result.record",
  },
  { "sim base:drift --set seconds=30 --json", json = "result.scores.1" },
  {
    "sim base:derby --set seconds=30 --set opponents=1 --json",
    json = "result.standings.1.health result.standings.1.wrecks",
  },
  {
    "sim base:championship --set laps=1 --set cup=migration --json",
    json = RACE .. "result.round result.rounds result.points",
  },
  {
    "sim harbour:roam --set hour=22 --set weather=rain --set traffic=4 --set people=0 --seconds 0.1",
  },
  {
    "list --json",
    json = "mods.1.id mods.1.version vehicles.1.id vehicles.1.name vehicles.1.description drivers.1.id inputs.1.id maps.1.id modes.1.options parts.1.id surfaces.1.id",
  },
  {
    "explain base:taxi mass --mod whole --json",
    json = "keys.1.key keys.1.steps.1.how keys.1.steps.1.value",
  },
  {
    "dyno base:van --plot c.png --json",
    makes = "c.png",
    json = "errors vehicles.1.id vehicles.1.name vehicles.1.handling vehicles.1.zero_to_100_s vehicles.1.quarter_mile_s vehicles.1.quarter_mile_mps vehicles.1.top_speed_mps vehicles.1.braking_100_m vehicles.1.cornering_g vehicles.1.understeer_deg_per_g vehicles.1.turning_circle_m vehicles.1.curves",
  },
  { "new fresh", makes = "fresh/mod.lua" },
  { "check fresh --json", json = "runs errors warnings" },
  { "test whole timers --json", json = "passed failed tests.1.name errors" },
  { "pack fresh -o fresh.zip", makes = "fresh.zip" },
  { "sim fresh:dash --mod fresh.zip --seconds 0.1" },
  { "sim base:race --no-such-option", status = 2 },
  { "sim whole:show --mod whole --map base:arena", status = 2 },
  { "replay a.csv --verify", status = 1 },
}
