-- Reading the elements of Tiled's files. Whatever is wrong is raised as a fault at its line.

local faults = require("loader/faults")
local media = require("loader/media")

---@class camber.Element
---@field tag string
---@field line integer
---@field attributes table<string, string>
---@field text string
---@field children camber.Element[]
---@field source camber.TiledSource

---@class camber.TiledSource
---@field file camber.File
---@field name string as a definition would name it
---@field map camber.File that it is being read for

local xml = {}

local LARGEST = 2 ^ 32

---@param element camber.Element
---@param message string
---@param ... any
---@return camber.Fault
local function fault_at(element, message, ...)
  return faults.at(element.source.file, message:format(...), element.line)
end

---@param element camber.Element
---@param message string a format
---@param ... any
---@return any
function xml.fail(element, message, ...) return native.raise(fault_at(element, message, ...)) end

---@param element camber.Element
---@param message string a format
---@param ... any
function xml.warn(element, message, ...) native.report(fault_at(element, message, ...), false) end

---@param element camber.Element
---@param source camber.TiledSource
local function adopt(element, source)
  element.source = source
  for _, child in ipairs(element.children) do
    adopt(child, source)
  end
end

---@param source camber.TiledSource
---@param text string
---@param tag string that its root must have
---@return camber.Element
function xml.parse(source, text, tag)
  if text:find("^%s*{") then
    native.raise(faults.at(source.file, "it is JSON: save it from Tiled as XML"))
  end
  local root, fault = native.parse_xml(text)
  if not root then return native.raise(faults.at(source.file, fault.message, fault.line)) end
  adopt(root, source)
  return root.tag == tag and root
    or xml.fail(root, "it holds a <%s>, and not a <%s>", root.tag, tag)
end

---@param element camber.Element
---@param path string from the folder of its file
---@return string # as a definition would name it
function xml.name_beside(element, path)
  path = path:gsub("\\", "/")
  return element.source.name:match(path:sub(1, 1) == "/" and "^[^:]*:" or "^(.*[:/])") .. path
end

---@param element camber.Element
---@param path string
---@param tag string
---@return camber.Element
function xml.open_beside(element, path, tag)
  local name, map = xml.name_beside(element, path), element.source.map
  if name:lower():find("%.t[sj]*j$") or name:lower():find("%.json$") then
    xml.fail(element, "'%s' is JSON: save it from Tiled as XML", path)
  end
  local file, problem = media.locate(name, map)
  if not file then return xml.fail(element, "%s", problem) end
  local text, fault = faults.read(file)
  return xml.parse(
    { file = file, name = name, map = map },
    text or xml.fail(element, "%s: %s", path, fault.message),
    tag
  )
end

---@param element camber.Element?
---@param tag string
---@return camber.Element[]
function xml.all(element, tag)
  local found = {}
  for _, child in ipairs(element and element.children or {}) do
    if child.tag == tag then found[#found + 1] = child end
  end
  return found
end

---@param element camber.Element?
---@param tag string
---@return camber.Element?
function xml.first(element, tag) return xml.all(element, tag)[1] end

---@param element camber.Element
---@param name string
---@param default? number without which it is required
---@return number
function xml.number(element, name, default)
  local given = element.attributes[name]
  local value = not given and default or tonumber(given)
  if not given and not value then xml.fail(element, "<%s> has no '%s'", element.tag, name) end
  return value and math.abs(value) <= LARGEST and value
    or xml.fail(element, "'%s' must be a number, not '%.30s'", name, given)
end

---@param element camber.Element
---@param name string
---@param least integer
---@param default? integer
---@return integer
function xml.whole(element, name, least, default)
  local value = math.tointeger(xml.number(element, name, default))
  return value and value >= least and value
    or xml.fail(element, "'%s' must be a whole number, %d or more", name, least)
end

---Tiled puts the alpha first.
---@param text string?
---@return string?
function xml.color(text)
  local digits = (text or ""):match("^#?(%x+)$") or ""
  return #digits == 6 and "#" .. digits
    or #digits == 8 and "#" .. digits:sub(3) .. digits:sub(1, 2)
    or nil
end

---@param element camber.Element
---@return string # Tiled has called it both
function xml.class(element) return element.attributes.class or element.attributes.type or "" end

---@param element camber.Element
---@param into? table<string, any>
---@return table<string, any>
function xml.properties(element, into)
  into = into or {}
  for _, property in ipairs(xml.all(xml.first(element, "properties"), "property")) do
    local kind, text = property.attributes.type, property.attributes.value or property.text
    local value = text --[[@as any]]
    if kind == "int" or kind == "float" or kind == "object" then
      value = tonumber(text) or text
    elseif kind == "bool" then
      value = text == "true"
    elseif kind == "color" then
      value = xml.color(text) or text
    elseif kind == "file" and text ~= "" then
      value = xml.name_beside(property, text)
    elseif kind == "class" then
      value = xml.properties(property)
    end
    into[property.attributes.name or ""] = value
  end
  return into
end

-- A property is text unless it is given a type, so the next two take text too.
local FLAGS =
  { ["true"] = true, yes = true, ["1"] = true, ["false"] = false, no = false, ["0"] = false }

---@param value any
---@return boolean? # nil if it is neither
function xml.as_flag(value) return FLAGS[tostring(value):lower()] end

---Another game's property of the same name is only a warning.
---@param element camber.Element that has it
---@param name string
---@param value any
---@return number?
function xml.as_number(element, name, value)
  if value == nil or value == "" then return nil end
  if not tonumber(value) then
    xml.warn(element, "'%s' is left out: it must be a number such as 1.5, not '%.30s'", name, value)
  end
  return tonumber(value)
end

return xml
