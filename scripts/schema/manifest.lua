-- mod.lua.

local field = require("schema/field")
local versions = require("loader/versions")

local API = 1

---@param key string
---@param about string
---@return camber.Field
local function requirements(key, about)
  return field.list({
    key = key,
    default = {},
    about = about,
    of = field.text({
      verify = function(requirement)
        if not versions.parse_requirement(requirement) then
          return 'must be like "harbour", "harbour >= 1.0" or "harbour >= 1.2, < 2"'
        end
      end,
    }),
  })
end

return field.record({
  title = "Manifest",
  fields = {
    field.text({
      key = "id",
      required = true,
      about = "Letters, digits, `_` and `-`; it comes before the colon in the mod's ids",
      verify = function(id)
        if not id:find("^[%w_][%w_-]*$") or #id > 60 then
          return "must be up to 60 letters, digits, _ and -"
        end
      end,
    }),
    field.text({
      key = "name",
      default = function(manifest) return manifest.id end,
      usually = "its id",
    }),
    field.text({ key = "description", default = "" }),
    field.text({ key = "author", default = "" }),
    field.text({
      key = "version",
      default = "0.0.0",
      verify = function(version)
        if not versions.is_valid(version) then
          return 'must be numbers and dots, such as "1.0.0"'
        end
      end,
    }),
    field.number({
      key = "api",
      whole = true,
      min = 1,
      default = API,
      about = "The level of the engine's API that it was written for",
      verify = function(api)
        if api > API then
          return ("the mod needs a newer Camber; this one has api %d"):format(API)
        end
      end,
    }),
    requirements(
      "depends",
      'Mods that it needs, each such as `"harbour"` or `"harbour >= 1.2, < 2"`; `base` goes without saying'
    ),
    requirements("optional", "Likewise, mods that it loads after and may use if they are there"),
    requirements("conflicts", "Likewise, mods that it cannot load with"),
    field.list({
      key = "exports",
      of = field.text({}),
      usually = "all",
      about = 'The modules, and folders of them, that other mods can rely on, such as `"lib/hud"`. `check` warns a mod that requires any other, besides a definition',
    }),
    field.data({ key = "custom", about = "Your own data" }),
  },
})
