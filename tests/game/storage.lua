-- What is written in the user's folder.

local camber = require("support/camber")
local shell = require("support/shell")
local suite = require("support/suite")
local test, same, contains = suite.test, suite.same, suite.contains

local DUMMY = { SDL_VIDEODRIVER = "dummy" }
local COUNT = 'local n = (world:load("n") or 0) + 1 world:save("n", n) world:finish({ n })'

local function mod_with(code) return camber.mod({ ["modes/m.lua"] = camber.starting(code) }) end

local function play(mod, home, ...)
  local run =
    shell.run({ camber.program, "play", "t:m", "--json", "--mod", mod, "--home", home, ... }, DUMMY)
  return camber.assert_clean(camber.parse(run))
end

test("storage lasts from one game to the next, and sim neither reads nor writes it", function()
  local mod, home = mod_with(COUNT), shell.path("Mön home")
  same({ play(mod, home).result, play(mod, home).result }, { { 1 }, { 2 } })
  same(camber.sim("t:m", "--mod", mod, "--home", home).result, { 1 })
  same(dofile(home .. "/storage/t.lua"), { format = 1, data = { n = 2 } })
  local untouched = shell.path("home")
  camber.sim("t:m", "--mod", mod, "--home", untouched)
  same(shell.run({ "test", "-e", untouched }).status, 1)
end)

test("every kind of plain data comes back as it went", function()
  local value =
    [[{ 1, 2.0, 0.1 + 0.2, -1 / 0, math.mininteger, [7] = "]=]\0\r\n\"\255é", [true] = false,
    ["a b"] = { { {} } }, [1.5] = vec(1, 2.5), ["end"] = 1e300 }]]
  local home = shell.path("home")
  play(
    mod_with(
      ('world:save("v", %s) world:save("gone", 1) world:save("gone") world:finish()'):format(value)
    ),
    home
  )
  local reader = ([[local function alike(a, b)
      if type(a) ~= "table" then return a == b and math.type(type(a) == "number" and a or 0) == math.type(type(b) == "number" and b or 0) end
      for _, side in ipairs({ a, b }) do
        for key in pairs(side) do
          if not alike(a[key], b[key]) then return false end
        end
      end
      return true
    end
    world:finish({ alike(%s, world:load("v")), world:load("gone") == nil })]]):format(value)
  same(play(mod_with(reader), home).result, { true, true })
end)

test("each mod has its own storage", function()
  local other = camber.mod({
    ["mod.lua"] = 'return { id = "other" }',
    ["lib/keep.lua"] = 'return function(world) world:save("n", "theirs") end',
  })
  local mod = camber.mod({
    ["mod.lua"] = 'return { id = "t", depends = { "other" } }',
    ["modes/m.lua"] = camber.starting('require("other:lib/keep")(world) ' .. COUNT),
  })
  local home = shell.path("home")
  same(play(mod, home, "--mod", other).result, { 1 })
  same(dofile(home .. "/storage/other.lua").data, { n = "theirs" })
end)

test("what cannot be stored is refused at its line", function()
  camber.expect_refusal('world:save("a", { b = { print } })', "storage.a.b.1 is a function")
  camber.expect_refusal('world:save("a", world:spawn({ vehicle = "base:taxi" }))', "is a car")
  camber.expect_refusal('local t = {} t.t = t world:save("a", t)', "holds itself")
  camber.expect_refusal('world:save("a", ("x"):rep(17 << 20))', "limited to 16 MB")
  camber.expect_refusal("world:save(1, 1)", "must be a string")
end)

test("a file that is damaged or newer is reported and kept, and the game goes on", function()
  for text, words in pairs({
    ["return { format = 1, data = { n = "] = "unexpected symbol",
    ["return { format = 2, data = { n = 5 } }"] = "from a newer Camber",
    [""] = "it has no `format`",
    ["return { format = 1 }"] = "it has no `data`",
  }) do
    local home = shell.path("home")
    local files =
      { shell.write(home .. "/storage/t.lua", text), shell.write(home .. "/settings.lua", text) }
    local run = play(mod_with(COUNT), home)
    same(run.result, { 1 })
    for _, path in ipairs(files) do
      same(shell.read(path), text)
      contains(run.stderr:match(path:gsub("%p", "%%%0") .. "[^\n]*") or "", words)
    end
  end
end)

test("a write that fails leaves the old file whole", function()
  local home = shell.path("home")
  play(mod_with(COUNT), home)
  local before = shell.read(home .. "/storage/t.lua")
  local greedy = mod_with('world:save("n", ("x"):rep(100000)) world:finish()')
  local function limited(signal)
    local script = signal .. ' ulimit -f 8; exec "$@"'
    return shell.run({
      "sh",
      "-c",
      script,
      "sh",
      camber.program,
      "play",
      "t:m",
      "--json",
      "--mod",
      greedy,
      "--home",
      home,
    }, DUMMY)
  end
  contains(limited("trap '' XFSZ;").stderr, "t.lua: warning: cannot write it: File too large")
  same({ shell.read(home .. "/storage/t.lua"), #shell.find(home, "*.tmp") }, { before, 0 })
  -- Without the trap, the process is killed in the middle of the write.
  assert(limited("ulimit -c 0;").status > 128)
  same(play(mod_with(COUNT), home).result, { 2 })
end)

test("the menu recalls the options that still suit, and forgets the rest", function()
  local home = shell.path("home")
  shell.write(
    home .. "/settings.lua",
    [[return { format = 1, data = { last_choices = { mode = "base:race", options = {
      laps = 2, time = "dusk", opponents = 1.5, skill = 7, weather = "fog", units = 3, gone = true } } } }]]
  )
  camber.assert_clean(shell.run(camber.typed({ "Return" }, "--home", home)))
  same(dofile(home .. "/settings.lua").data.last_choices.options, { laps = 2, time = "dusk" })
end)

test("the last run is kept as a replay, but never over one that cannot be read", function()
  local mod = camber.mod({ ["modes/m.lua"] = "return {}" })
  local home = shell.path("home")
  local last = home .. "/replays/last.replay"
  local hash = play(mod, home, "--seconds", 1).outcome.hash
  same(
    camber.parse(camber.run("replay", last, "--verify", "--json", "--mod", mod)).outcome.hash,
    hash
  )
  shell.write(last, "CAMBERRP\2")
  contains(play(mod, home, "--seconds", 1).stderr, "warning: it is from a newer Camber")
  same(shell.read(last), "CAMBERRP\2")
end)

test("a mod's text stays text in JSON, CSV and the terminal", function()
  local mod = camber.mod({
    ["mod.lua"] = 'return { id = "-t", name = "\\27[2J" }',
  })
  assert(not camber.run("list", "--mod", mod).stderr:find("\27"))
  mod = camber.mod({
    ["mod.lua"] = 'return { id = "t", name = "\\27[2J" }',
    ["vehicles/=1+1,x.lua"] = 'return { name = "\\27]0;x\\7" }',
    ["modes/m.lua"] = camber.starting('world:spawn({ vehicle = "=1+1,x" }) print("\\27[31m")'),
  })
  local csv = shell.path("t.csv")
  for _, run in ipairs({
    camber.run("list", "--mod", mod),
    camber.run("list", "--json", "--mod", mod),
    camber.run("explain", "t:=1+1,x", "--mod", mod),
    camber.run("sim", "t:m", "--mod", mod, "--seconds", 0.1, "--telemetry", csv),
  }) do
    same({ run.status, (run.stdout .. run.stderr):find("[\27\7]") }, { 0 })
  end
  contains(shell.read(csv), ',"t:=1+1,x",')
end)

test("a lap record is kept apart when a mod has changed the car, and says which", function()
  local function mods_with(patch)
    local mod = camber.mod({ ["patches/p.lua"] = "return { " .. patch .. " }" })
    local run = camber.sim(
      "time_trial",
      "--mod",
      mod,
      "--map",
      camber.ring(40),
      "--vehicle",
      "rally",
      "--set",
      "laps=1"
    )
    return camber.assert_clean(run).result.mods
  end
  same(mods_with('vehicles = { ["base:taxi"] = { mass = 900 }, ["*"] = function() end }'), {})
  same(mods_with('vehicles = { ["base:rally"] = { mass = 900 } }'), { "t" })
  same(mods_with('vehicles = { ["*"] = function(spec) spec.grip = 2 end }'), { "t" })
  same(mods_with('parts = { ["base:nitro"] = { rate = 30 } }'), { "t" })
end)
