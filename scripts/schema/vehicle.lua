-- Vehicles. Every key has a default, worked out from those that are given.

local field = require("schema/field")
local model = require("schema/model")
local styles = require("models/styles")
local tables = require("tables")
local measure, required = field.measure, field.required

local STYLES = tables.keys(styles)
table.sort(STYLES)

local GRAVITY = 9.81
local TYPICAL_MASS, TYPICAL_LENGTH = 1200, 4.3
local WHEELBASE_SHARE = 0.6 -- of the length
-- Per radian, per newton of load. The stiffer rear gives mild understeer.
local FRONT_STIFFNESS, REAR_STIFFNESS = 17, 21

---@param axles table[]
---@return number front
---@return number rear
local function span(axles)
  local front, rear = -math.huge, math.huge
  for _, axle in ipairs(axles) do
    front, rear = math.max(front, axle.x or 0), math.min(rear, axle.x or 0)
  end
  return front, rear
end

---@param axle table
---@param spec table
---@return boolean
local function is_front(axle, spec)
  local front, rear = span(spec.axles)
  return axle.x > (front + rear) / 2
end

---The share of the weight on an axle, as if all stood on equal springs.
---@param axle table
---@param spec table
---@return number
local function load_share(axle, spec)
  local count, mean, spread = #spec.axles, 0, 1e-9
  for _, each in ipairs(spec.axles) do
    mean = mean + (each.x or 0) / count
  end
  for _, each in ipairs(spec.axles) do
    spread = spread + ((each.x or 0) - mean) ^ 2
  end
  return math.clamp(1 / count - mean * (axle.x - mean) / spread, 0.02, 1)
end

---A default for a share: the axles that do not give it split what the others leave.
---@param key string
---@param weight fun(axle: table, spec: table): number
---@return camber.Default
local function rest_of(key, weight)
  return function(axle, spec)
    local left, weights = 1, 0
    for _, each in ipairs(spec.axles) do
      left = left - (each[key] or 0)
      if each.x and not each[key] then weights = weights + weight(each, spec) end
    end
    return math.clamp(left * weight(axle, spec) / weights, 0, 1)
  end
end

---@param spec table
---@return number?
local function given_length(spec)
  if spec.length or not spec.axles then return spec.length end
  local front, rear = span(spec.axles)
  return math.clamp((front - rear) / WHEELBASE_SHARE, 0.2, 40)
end

---@param factor number
---@return camber.Default
local function times_weight(factor)
  return function(_, spec) return factor * spec.grip * spec.mass * GRAVITY end
end

local axle = field.record({
  title = "Axle",
  fields = {
    required(measure("x", "m", -30, 30, nil, "Ahead of the centre of mass")),
    measure(
      "track",
      "m",
      0.05,
      20,
      function(_, spec) return 0.85 * spec.width end,
      "Between its wheels' middles",
      "0.85 of the width"
    ),
    measure(
      "wheel_radius",
      "m",
      0.01,
      3,
      function(_, spec) return math.min(0.076 * spec.length, 0.55) end,
      "",
      "from the length"
    ),
    measure(
      "steer",
      "",
      -1,
      1,
      function(a, spec) return a.x == span(spec.axles) and 1 or 0 end,
      "Its share of the steering angle",
      "1 at the front, else 0"
    ),
    measure(
      "drive",
      "",
      0,
      1,
      rest_of("drive", load_share),
      "Its share of the motor's force; shares are scaled to sum to 1",
      "what the others leave, by load"
    ),
    measure(
      "brake",
      "",
      0,
      1,
      rest_of(
        "brake",
        function(a, spec) return load_share(a, spec) * (is_front(a, spec) and 1 or 0.55) end
      ),
      "Its share of the brake pedal's force, likewise",
      "the same, with a front bias"
    ),
    measure(
      "cornering_stiffness",
      "N/rad",
      0.1,
      1e9,
      function(a, spec)
        return load_share(a, spec)
          * spec.mass
          * GRAVITY
          * (is_front(a, spec) and FRONT_STIFFNESS or REAR_STIFFNESS)
      end,
      "For the axle, at rest",
      "17 times its load at the front, 21 at the rear"
    ),
    measure(
      "grip",
      "",
      0.1,
      1,
      1,
      "Its share of the vehicle's. A little less at the front makes a car run wide at the limit, and not spin"
    ),
  },
})

---@param axles table[]
---@return string?
local function verify_axles(axles)
  local front, rear = span(axles)
  if front - rear < 0.1 then return "the first and last must be 0.1 m or more apart" end
  if front < 0 or rear > 0 then
    return "all lie to one side of the centre of mass (x = 0), so the vehicle would tip over"
  end
end

return field.definition("Vehicle", "vehicles", {
  fields = {
    field.choice({
      key = "handling",
      choices = { "tyre" },
      default = "tyre",
      about = "The model that moves it",
    }),
    measure(
      "mass",
      "kg",
      0.1,
      1e6,
      function(spec)
        return TYPICAL_MASS * ((given_length(spec) or TYPICAL_LENGTH) / TYPICAL_LENGTH) ^ 2.5
      end,
      "",
      "from the length, else 1200"
    ),
    measure(
      "length",
      "m",
      0.2,
      40,
      function(spec) return given_length(spec) or TYPICAL_LENGTH * (spec.mass / TYPICAL_MASS) ^ 0.25 end,
      "Of the body, which is centred between the end axles",
      "from the axles, else the mass"
    ),
    measure(
      "width",
      "m",
      0.1,
      20,
      function(spec) return math.clamp(0.42 * spec.length, 0.1, 2.5) end,
      "",
      "0.42 of the length, up to 2.5"
    ),
    measure(
      "height",
      "m",
      0.05,
      20,
      function(spec) return 0.8 * spec.width end,
      "",
      "0.8 of the width"
    ),
    measure(
      "yaw_inertia",
      "kg m2",
      1e-5,
      1e10,
      function(spec) return 0.85 * spec.mass * (spec.length ^ 2 + spec.width ^ 2) / 12 end,
      "",
      "0.85 of a solid box's"
    ),
    measure(
      "cg_height",
      "m",
      0,
      10,
      function(spec) return 0.32 * spec.height end,
      "Of the centre of mass: how much load shifts",
      "0.32 of the height"
    ),
    measure("grip", "", 0.01, 10, 1, "Peak friction, times the surface's"),
    field.list({
      key = "axles",
      of = axle,
      min = 2,
      max = 6,
      about = "In any order",
      usually = "two, 0.6 of the length apart",
      default = function(spec)
        local half = spec.length * WHEELBASE_SHARE / 2
        return { { x = half }, { x = -half } }
      end,
      verify = verify_axles,
    }),
    field.record({
      key = "steering",
      default = {},
      fields = {
        measure("lock_deg", "degrees", 0, 80, 32, "The road wheels' angle at `steer = 1`"),
        measure("rate_deg", "degrees/s", 0.1, 1e6, 150, "How fast they follow `steer`"),
      },
    }),
    field.record({
      key = "pedals",
      default = {},
      fields = {
        measure("throttle_rate", "1/s", 0.01, 1e6, nil, "Full travels a second", "instant"),
        measure("brake_rate", "1/s", 0.01, 1e6, nil, "The same for both brakes", "instant"),
      },
    }),
    field.record({
      key = "motor",
      default = {},
      fields = {
        measure(
          "power",
          "W",
          0,
          1e9,
          function(_, spec) return 90 * spec.mass end,
          "At the wheels",
          "90 for each kg"
        ),
        measure(
          "max_force",
          "N",
          0,
          1e9,
          times_weight(0.55),
          "At the wheels",
          "0.55 of weight times grip"
        ),
        measure("max_speed", "m/s", 0, 300, 300, "The driven wheels' limit"),
        measure("reverse_speed", "m/s", 0, 300, 12, "Their limit in reverse"),
      },
    }),
    measure(
      "brake_force",
      "N",
      0,
      1e9,
      times_weight(1.2),
      "At full pedal, all wheels together",
      "1.2 of weight times grip"
    ),
    measure(
      "handbrake_force",
      "N",
      0,
      1e9,
      times_weight(1),
      "On the rear wheels together",
      "weight times grip"
    ),
    field.flag({
      key = "anti_lock",
      default = true,
      about = "Eases the pedal, but not the handbrake, before a wheel locks",
    }),
    field.flag({
      key = "traction_control",
      default = true,
      about = "Eases the motor before a wheel spins",
    }),
    measure(
      "drag",
      "N/(m/s)2",
      0,
      1e5,
      function(spec) return 0.18 * spec.width * spec.height end,
      "Air resistance",
      "0.18 of width times height"
    ),
    measure("rolling_resistance", "", 0, 1, 0.015, "As a share of the weight"),
    measure(
      "bounce",
      "",
      0,
      1,
      0.2,
      "The share of a crash's speed that comes back; the larger of two counts"
    ),
    field.record({
      key = "suspension",
      default = {},
      fields = {
        measure("frequency", "Hz", 0.1, 20, 1.6, "Of the body's pitch and roll"),
        measure("damping", "", 0.05, 5, 0.5, "As a share of critical"),
        measure("pitch_deg", "degrees", 0, 20, 3, "At 1 g of braking"),
        measure("roll_deg", "degrees", 0, 20, 3.5, "At 1 g of cornering"),
      },
    }),
    field.color({ key = "color", default = "red", about = "Its paint" }),
    field.choice({
      key = "style",
      choices = STYLES,
      default = "saloon",
      about = "The body that is drawn, fitted to its size",
    }),
    model({ key = "model", about = "A body of your own, in place of the style's" }),
    model({ key = "extras", about = "Shapes to add to the body" }),
    field.flag({ key = "wheels", default = true, about = "Whether wheels are drawn at the axles" }),
  },
})
