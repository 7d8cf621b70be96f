-- Runs the C tests in unit/ and the end-to-end tests in game/, and counts them together.

local shell = require("support/shell")
local suite = require("support/suite")

local filters = { ... }
local counts = { passed = 0, failed = 0, skipped = 0 }

local function is_wanted(name)
  for _, filter in ipairs(filters) do
    if name:find(filter, 1, true) then return true end
  end
  return #filters == 0
end

local function record(outcome, name, detail)
  counts[outcome] = counts[outcome] + 1
  print(("%-7s %s"):format(outcome == "failed" and "FAILED" or outcome, name))
  if detail then print((("\n" .. detail):gsub("\n", "\n        "):sub(2))) end
  io.stdout:flush()
end

local function run_program(group)
  local run = shell.run(
    { shell.build .. "/tests/test_" .. group },
    { CMOCKA_MESSAGE_OUTPUT = "TAP" }
  )
  local failures = counts.failed
  for verdict, name in run.stdout:gmatch("\n(%l?%l?%l? ?ok) %d+ %- ([%w_]+)") do
    local passed = verdict == "ok"
    record(
      passed and "passed" or "failed",
      group .. ": " .. name:gsub("_", " "),
      not passed and run.stderr .. run.stdout or nil
    )
  end
  if run.status ~= 0 and counts.failed == failures then
    record("failed", group, run.stderr .. run.stdout)
  end
end

local function run_file(group)
  suite.cases = {}
  dofile("tests/game/" .. group .. ".lua")
  for _, case in ipairs(suite.cases) do
    local name = group .. ": " .. case.name
    if is_wanted(name) then
      local ok, problem = xpcall(
        case.body,
        function(thrown)
          return type(thrown) == "table" and thrown
            or debug.traceback(thrown, 2):gsub("\n%s*%[C%]: in function 'xpcall'.*", "")
        end
      )
      suite.clean_up()
      if ok and case.many then
        for _, each in ipairs(problem) do
          record(each.error and "failed" or "passed", name .. ": " .. each.name, each.error)
        end
      elseif ok then
        record("passed", name, type(problem) == "string" and problem or nil)
      elseif type(problem) == "table" then
        record("skipped", name .. " (" .. problem.skip .. ")")
      else
        record("failed", name, problem)
      end
    end
  end
end

for _, path in ipairs(shell.find("tests/unit", "test_*.c")) do
  local group = path:match("test_(.*)%.c$")
  if is_wanted(group) then run_program(group) end
end
for _, path in ipairs(shell.find("tests/game", "*.lua")) do
  run_file(path:match("([^/]*)%.lua$"))
end

if counts.skipped > 0 then print(("%d skipped"):format(counts.skipped)) end
print(("%d passed, %d failed"):format(counts.passed, counts.failed))
os.exit(counts.failed == 0 and counts.passed > 0)
