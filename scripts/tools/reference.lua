-- Writes the pages and stubs that come from the schemas and from types/api.lua. Run it from the top
-- of the checkout after changing either:
--
--     lua5.4 scripts/tools/reference.lua [OUTPUT_FOLDER]

package.path = "scripts/?.lua;" .. package.path

local api_page = require("tools/api_page")
local keys = require("tools/keys")

local folder = arg[1] or "."
local page, stubs = keys()
for path, text in pairs({
  ["docs/keys.md"] = page,
  ["scripts/types/specs.lua"] = stubs,
  ["docs/api.md"] = api_page(),
}) do
  local file <close> = assert(io.open(folder .. "/" .. path, "w"))
  assert(file:write(text))
end
