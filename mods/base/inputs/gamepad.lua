local hands = require("lib/hands")

local STICK_DEAD_ZONE, TRIGGER_DEAD_ZONE = 0.15, 0.05
local STICK_CURVE = 1.4 -- finer near the middle

local input = {
  name = "Gamepad",
  bindings = {
    throttle = { "pad:righttrigger" },
    brake = { "pad:lefttrigger" },
    left = { "pad:-leftx", "pad:dpleft" },
    right = { "pad:+leftx", "pad:dpright" },
    handbrake = { "pad:a" },
    gear_up = { "pad:rightshoulder" },
    gear_down = { "pad:leftshoulder" },
  },
}

---@param value number 0 to 1
---@param dead_zone number
---@return number
local function live(value, dead_zone) return math.max(value - dead_zone, 0) / (1 - dead_zone) end

---@param state table
---@param car camber.Car
---@param actions table<string, number>
function input.apply(state, car, actions)
  hands.steer(
    car,
    live(actions.left, STICK_DEAD_ZONE) ^ STICK_CURVE
      - live(actions.right, STICK_DEAD_ZONE) ^ STICK_CURVE
  )
  hands.pedals(
    car,
    live(actions.throttle, TRIGGER_DEAD_ZONE),
    live(actions.brake, TRIGGER_DEAD_ZONE)
  )
  hands.paddles(state, car, actions)
  car.handbrake = actions.handbrake
end

return input
