-- What a vehicle of each handling model is like, where its spec does not say. A key that a model
-- leaves out is the car's.

---@class camber.Typical
---@field mass number kg, at its usual
---@field length number and this length
---@field growth number the power of its length that its mass goes by
---@field width number share of the length
---@field widest number m
---@field height number share of the width
---@field wheelbase number? share of the length; nil if it has no wheels
---@field wheel_radius number share of the length
---@field force number of its drive, in weights
---@field power number? W/kg; nil for no limit below its top speed
---@field max_speed number
---@field braking number in weights
---@field handbraking number
---@field air number drag for each square metre of its front
---@field rolling_resistance number
---@field lock_deg number
---@field throttle_rate number?
---@field frequency number of its springs
---@field damping_ratio number
---@field pitch_deg number
---@field roll_deg number
---@field color string

local GRAVITY = require("gravity")

local CAR = {
  mass = 1200,
  length = 4.3,
  growth = 2.5,
  width = 0.42,
  widest = 2.5,
  height = 0.8,
  wheelbase = 0.6,
  wheel_radius = 0.076,
  force = 0.55,
  power = 90,
  max_speed = 300,
  braking = 1.2,
  handbraking = 1,
  air = 0.18,
  rolling_resistance = 0.015,
  lock_deg = 32,
  frequency = 1.6,
  damping_ratio = 0.5,
  pitch_deg = 3,
  roll_deg = 3.5,
  color = "red",
}

local DIFFERENCES = {
  tyre = {},
  bike = {
    mass = 300,
    length = 2.3,
    width = 0.35,
    height = 1.8,
    wheelbase = 0.68,
    wheel_radius = 0.14,
    force = 0.5,
    power = 110,
    handbraking = 0.45,
    air = 0.35,
    lock_deg = 36,
    frequency = 1.8,
    damping_ratio = 0.85,
    pitch_deg = 2,
  },
  kinematic = {
    force = 5 / GRAVITY,
    power = false,
    max_speed = 30,
    braking = 10 / GRAVITY,
    handbraking = 6 / GRAVITY,
    air = 0,
    rolling_resistance = 1 / GRAVITY,
    throttle_rate = 2.5,
  },
  arcade = {
    force = 0.9,
    power = false,
    handbraking = 0.25,
    air = 0,
    rolling_resistance = 0,
  },
  boat = {
    mass = 450,
    length = 6.3,
    width = 0.32,
    widest = 20,
    height = 0.45,
    wheelbase = false,
    force = 0.2,
    power = 30,
    braking = 0.12,
    handbraking = 0.12,
    air = 3,
    rolling_resistance = 0,
    lock_deg = 45,
    frequency = 0.7,
    damping_ratio = 0.7,
    pitch_deg = 16,
    roll_deg = 8,
    color = "teal",
  },
  body = {
    mass = 40,
    length = 1,
    growth = 3,
    width = 1,
    widest = 20,
    height = 1,
    wheelbase = false,
    force = 0,
    power = 0,
    braking = 1,
    rolling_resistance = 0.1,
    pitch_deg = 0,
    roll_deg = 0,
    color = "wood",
  },
  walker = {
    mass = 75,
    length = 0.5,
    growth = 3,
    width = 1,
    height = 3.4,
    wheelbase = false,
    force = 2.2,
    power = false,
    max_speed = 5.5,
    air = 0,
    rolling_resistance = 0,
    pitch_deg = 0,
    roll_deg = 0,
  },
}

---@type table<string, camber.Typical>
local typical = {}
for handling, differences in pairs(DIFFERENCES) do
  local all = {}
  for _, source in ipairs({ CAR, differences }) do
    for key, value in pairs(source) do
      all[key] = value or nil
    end
  end
  typical[handling] = all
end

return typical
