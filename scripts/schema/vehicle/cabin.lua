-- A vehicle's `cabin`, which follows from its style.

local cabins = require("models/cabins")
local field = require("schema/field")

---@param key string
---@param least number
---@param about string
---@return camber.Field
local function measure(key, least, about)
  return field.measure(
    key,
    "m",
    least,
    50,
    function(_, spec) return cabins.measure(spec)[key] end,
    about,
    "its style's"
  )
end

return {
  schema = field.record({
    key = "cabin",
    about = "Where parts fit doors and wipers. Give it with a `model` of your own",
    usually = "its style's, if that has one",
    default = function(spec) return cabins.has(spec.style) and {} or nil end,
    fields = {
      measure("x", -50, "Of the windscreen's foot"),
      measure("rake", 0, "How far behind that its top is"),
      measure("sill", 0, "The height of the doors' lower edge"),
      measure("belt", 0, "Of the windows' lower edge"),
      measure("eaves", 0, "Of their upper edge"),
      measure("width", 0.01, "Of the windscreen's foot"),
      measure("door", 0.01, "The length of a door"),
    },
  }),
}
