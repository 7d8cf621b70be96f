-- What the files in home/ hold.
return {
  disabled_mod = "unwanted",
  rebound = { action = "brake", control = "B" },
  lap = { map = "base:buzzard_bowl", vehicle = "base:rally", seconds = 25.441411472836897 },
  drift = 1250,
  taxi = 140,
  championship = { round = 2, map = "base:buzzard_bowl", points = 3 },
  kept = {
    list = { 1, 2.5, "three" },
    text = 'é "quoted"\n',
    x = 1.5,
    big = "9223372036854775807",
    third = true,
    flag = "yes",
  },
  replay = {
    tick = 360,
    places = {
      { "base:comet", 13.52, -2.18 },
      { "base:taxi", 8.32, -5.10 },
      { "base:mule", 4.59, 1.59 },
      { "base:comet", -9.29, -2.60 },
    },
  },
}
