-- A steering wheel that stays where it is put, and an automatic's lever: Reverse, Park and Drive.
-- In gear the car creeps, so most of the driving is done on the brake.

local hud = require("base:lib/hud")

local REVERSE, PARK, DRIVE = -1, 0, 1
local CREEP_SPEED, SHIFT_SPEED = 1.2, 1.5 -- m/s
local LOCKS_A_SECOND = 1.2

---@type camber.InputDef
local input = {
  name = "Wheel and lever",
  bindings = {
    left = { "key:Left", "pad:-leftx" },
    right = { "key:Right", "pad:+leftx" },
    throttle = { "key:Up", "pad:righttrigger" },
    brake = { "key:Down", "pad:lefttrigger" },
    drive = { "key:D", "pad:y" },
    reverse = { "key:R", "pad:a" },
    park = { "key:Space", "pad:b" },
  },
}

function input.start(state) state.lever = PARK end

function input.apply(state, car, actions, dt)
  car.steer = car.steer + (actions.left - actions.right) * LOCKS_A_SECOND * dt

  if math.abs(car.speed) < SHIFT_SPEED then
    if actions.drive > 0.5 then state.lever = DRIVE end
    if actions.reverse > 0.5 then state.lever = REVERSE end
    if actions.park > 0.5 then state.lever = PARK end
  end
  car.reverse = state.lever == REVERSE
  car.handbrake = state.lever == PARK and 1 or 0

  -- Below creeping speed the engine pulls, and above it the engine holds the car back.
  local lack = CREEP_SPEED - car.speed * state.lever
  local pull = math.max(actions.throttle, math.clamp(lack, 0, 0.5))
  car.throttle = state.lever == PARK and 0 or pull * (1 - actions.brake)
  car.brake = math.max(actions.brake, math.clamp(-lack, 0, 0.15) * (1 - actions.throttle))
end

function input.draw(state, car, ui)
  local x, y = hud.box(ui, "bottom_left", 200, 72)
  local hub_x, hub_y = x + 38, y + 36
  ui:circle(hub_x, hub_y, 29, "white")
  ui:circle(hub_x, hub_y, 24, "dark")
  for spoke = 0, 2 do
    local angle = car.steer * 0.8 * math.pi + spoke * 2 * math.pi / 3
    local color = spoke == 0 and "yellow" or "white"
    ui:line(hub_x, hub_y, hub_x - 26 * math.sin(angle), hub_y - 26 * math.cos(angle), color, 4)
  end
  for row, gear in ipairs({ "drive", "park", "reverse" }) do
    local color, top = state.lever == DRIVE + 1 - row and "yellow" or "grey", y + 20 * row - 12
    ui:text(gear, x + 78, top, { color = color })
    ui:text(ui:control(gear), x + 192, top, { color = color, align = "right" })
  end
end

return input
