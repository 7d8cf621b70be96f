-- A virtual display with a window manager, which lasts until the current test ends.

local shell = require("support/shell")
local suite = require("support/suite")

local desktop = {}

-- No frames and no bindings, so that no stray key or click can reach the manager.
local BARE = [[<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/>
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>]]

---Gives the environment for a program to open on it. `size` is like "1024x600".
function desktop.open(size, bare)
  local server = shell.start({
    "Xvfb",
    "-displayfd",
    2,
    "-screen",
    0,
    size .. "x24",
    "-nolisten",
    "tcp",
    "-noreset",
  })
  suite.defer(server.stop)
  local number
  repeat
    number = assert(server.line(), "Xvfb did not start"):match("^(%d+)\n")
  until number
  local display = { DISPLAY = ":" .. number, SDL_VIDEODRIVER = "x11", SDL_AUDIODRIVER = "dummy" }
  local words = { "openbox", "--startup", "sh -c 'echo ready >&2'" }
  if bare then
    table.move(
      { "--config-file", shell.write(shell.path("rc.xml"), BARE) },
      1,
      2,
      #words + 1,
      words
    )
  end
  local manager = shell.start(words, display)
  suite.defer(manager.stop)
  repeat
  until assert(manager.line(), "openbox did not start") == "ready\n"
  return display
end

---Waits for the game's window, gives it the keyboard, and returns its id.
function desktop.focus(display)
  local found =
    shell.output({ "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Camber" }, display)
  local window = found:match("%d+")
  shell.output({ "xdotool", "windowactivate", "--sync", window }, display)
  return window
end

return desktop
