-- The manual, the stubs and the engine say the same things.

local camber = require("support/camber")
local shell = require("support/shell")
local suite = require("support/suite")
local test, same = suite.test, suite.same

test("the made pages and stubs are up to date", function()
  local folder = shell.path("made")
  shell.output({ "mkdir", "-p", folder .. "/docs", folder .. "/scripts/types" })
  shell.output({ "lua5.4", "scripts/tools/reference.lua", folder })
  local made = shell.find(folder, "*")
  same(#made, 3)
  for _, path in ipairs(made) do
    local name = path:sub(#folder + 2)
    assert(
      shell.read(path) == shell.read(name),
      name .. " is stale: run scripts/tools/reference.lua"
    )
  end
end)

local function names_in(text, pattern, names)
  names = names or {}
  for name in text:gmatch(pattern) do
    names[name] = true
  end
  return names
end

test("the stubs list exactly the members that are bound", function()
  local stubs = shell.read("scripts/types/api.lua")
  for _, noun in ipairs({ "world", "car", "circuit", "ui" }) do
    local source = shell.read("engine/script/api/api_" .. noun .. ".c")
    local bound = names_in(
      source:match("FIELDS%[%] = %b{}") .. source:match("METHODS%[%] = %b{}"),
      '"([%w_]+)"'
    )
    local class =
      stubs:match("@class camber." .. noun:gsub("^%l", string.upper) .. "\n(.-)\nlocal ")
    same(
      names_in(stubs, "\nfunction " .. noun .. ":([%w_]+)", names_in(class, "@field ([%w_]+)")),
      bound
    )
  end
end)

test("the example mod in the manual runs", function()
  local files = {}
  for _, page in ipairs({ "modding", "vehicles", "maps" }) do
    for path, code in
      shell.read("docs/" .. page .. ".md"):gmatch("```lua\n%-%- ([%w/_]+%.lua)\n(.-)```")
    do
      files[path] = code
    end
  end
  local mod = camber.mod(files)
  local run = camber.assert_clean(
    camber.sim("rally:sprint", "--mod", mod, "--verify", "--screenshot", shell.path("x.png"))
  )
  suite.between(run.result.seconds, 3, 6)
  run = camber.sim(
    "base:race",
    "--mod",
    mod,
    "--map",
    "rally:triangle",
    "--vehicle",
    "rally:buggy",
    "--set",
    "laps=1",
    "--screenshot",
    shell.path("x.png")
  )
  same(camber.assert_clean(run).outcome.finished, true)
end)

test("every link between pages leads somewhere", function()
  for _, page in ipairs({ "README.md", table.unpack(shell.find("docs", "*.md")) }) do
    for target in shell.read(page):gmatch("%]%(([^#)][^#)]*)") do
      shell.output({ "test", "-e", page:match("^(.-)[^/]*$") .. target })
    end
  end
end)
