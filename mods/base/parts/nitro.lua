-- A shove in the back for as long as the bottle lasts. It refills slowly.

local style = require("lib/style")

local part = {
  name = "Nitro",
  bindings = { boost = { "key:Left Shift", "key:Right Shift", "pad:leftstick" } },
  options = {
    force = { default = 6000, min = 0, label = "Force, N" },
    seconds = { default = 2.5, min = 0.1, label = "Of boost in a full bottle" },
    refill = { default = 15, min = 0.1, label = "Seconds to fill it" },
  },
}

---@param state table
---@param options table
function part.start(state, _, _, options)
  state.options, state.fuel = options, 1
end

---@param state table
---@param car camber.Car
---@param dt number
function part.tick(state, car, _, dt)
  local options, boost = state.options, car.actions.boost
  if boost == 0 then
    state.fuel = math.min(state.fuel + dt / options.refill, 1)
  elseif state.fuel > 0 and not car.locked then
    state.fuel = math.max(state.fuel - boost * dt / options.seconds, 0)
    car:push(boost * options.force, 0)
  end
end

---@param state table
---@param ui camber.Ui
function part.draw(state, _, ui)
  local x, y = style.margin + 100, ui.height - style.margin - 30
  style.panel(ui, x, y, 92, 30)
  ui:text("Shift nitro", x + 8, y + 4, { size = "small", color = style.dim })
  style.bar(ui, x + 8, y + 18, 76, state.fuel, "#86c8ea")
end

return part
