-- The keys that belong to one handling model. Each table is filled in only for its own model.

local field = require("schema/field")
local measure = field.measure

local ARCADE_TOP_SPEED = 35

---@param handling string
---@param fields camber.Field[]
---@return camber.Field
local function keys_of(handling, fields)
  return field.record({
    key = handling,
    default = function(spec) return spec.handling == handling and {} or nil end,
    fields = fields,
  })
end

return {
  keys_of("bike", {
    measure("lean_deg", "degrees", 0, 60, 28, "The most that it leans into a turn"),
  }),
  keys_of("kinematic", {
    measure("drift_deg", "degrees", 0, 35, 0, "The slip angle that a turn of 1 g adds"),
  }),
  keys_of("arcade", {
    measure("grip_rate", "1/s", 0.01, 100, 8, "Sideways speed decays at this, times `grip`"),
    measure(
      "damping",
      "1/s",
      0,
      20,
      function(_, spec) return spec.motor.max_force / spec.mass / ARCADE_TOP_SPEED end,
      "Speed decays at this, so the top speed is the thrust over mass times it",
      "what gives 35 m/s"
    ),
    measure("rest_friction", "m/s2", 0, 50, 1, "Felt only below 2 m/s"),
    measure("turn_speed", "m/s", 0.5, 300, 10, "Where steering gives the most yaw"),
    measure("yaw_damping", "1/s", 0.1, 100, 7, "How fast the yaw rate follows the steering"),
    measure("slide_distance", "m", 0.01, 100, 1.3, "Of sideways travel, that fills `car.slide`"),
    measure("slide_drain", "1/s", 0, 100, 1.5, "How fast that empties, running straight"),
    measure("slide_curve", "", -10, 10, -1.5, "The k of `math.rise`, from it to the loss of grip"),
    measure("slide_loss", "", 0, 1, 0.62, "The share of the grip that a full slide takes"),
    measure("speed_loss", "", 0, 1, 0.15, "And top speed"),
    measure("brake_loss", "", 0, 1, 0.2, "And the brake"),
    measure("handbrake_loss", "", 0, 1, 0.7, "And the handbrake"),
  }),
  keys_of("boat", {
    measure("damping", "1/s", 0, 20, 0.162, "Lengthwise, besides the vehicle's own `drag`"),
    measure("side_damping", "1/s", 0, 50, 1.5, "Crosswise"),
    measure(
      "keel",
      "m",
      -20,
      20,
      function(_, spec) return 0.03 * spec.length end,
      "How far ahead of mid-length that acts",
      "0.03 of the length"
    ),
    measure("yaw_damping", "1/s", 0, 50, 1.9, "At rest; speed adds what keeps it straight"),
  }),
  keys_of("body", {
    measure("damping", "1/s", 0, 50, 0, "Its speed decays at this"),
    measure("spin_damping", "1/s", 0, 50, 0, "And its yaw rate"),
  }),
  keys_of("walker", {
    measure("turn_rate_deg", "degrees/s", 1, 1700, 720, "At `steer = 1`"),
    measure(
      "step_height",
      "m",
      0.01,
      5,
      function(_, spec) return spec.height / 4 end,
      "The highest that it mounts",
      "a quarter of the height"
    ),
    measure("wading_depth", "m", 0.01, 20, 0.8, "Of water that halves its pace"),
    field.color({
      key = "skin",
      default = "skin",
      about = "For the `person` style, whose shirt is the paint",
    }),
    field.color({ key = "hair", default = "wood", about = "Likewise" }),
    field.color({ key = "trousers", default = "#2c4f8c", about = "Likewise" }),
  }),
}
