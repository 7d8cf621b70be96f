-- The best that has been done on each circuit in each vehicle. A car that other mods have changed has
-- records of its own, and so does each kind of weather, and a circuit whose length has changed.

local records = {}

local MOST_GHOSTS = 60 -- the newest are kept, so that storage never fills

---@class base.Record
---@field value number
---@field mods? string[] besides the vehicle's own, those that had changed it; `keep` adds them
---@field splits? number[]
---@field ghost? string

---@class base.Book where a run's record is kept
---@field key string? nil if none is: the map is generated, or the car is being tuned
---@field mods string[]

---@param kind string
---@param world camber.World
---@param car camber.Car
---@return base.Book
function records.book(kind, world, car)
  local id, mods = car.spec.id, {}
  local authors, tuned = world:authors("vehicles", id)
  for _, mod in ipairs(authors) do
    mods[#mods + 1] = mod ~= id:match("^[^:]*") and mod or nil
  end
  local key = ("%s %s %.0f %.2f %s %s"):format(
    kind,
    world.map.id,
    world.circuit.length,
    world.grip,
    id,
    table.concat(mods, "+")
  )
  return { key = not (tuned or world.map.generate) and key or nil, mods = mods }
end

---@param world camber.World
---@param book base.Book
---@return base.Record?
function records.find(world, book)
  local record = book.key and world:load(book.key)
  if record then record.ghost = world:load("ghost " .. book.key) end
  return record
end

---@param world camber.World
---@param key string
---@param ghost string
local function keep_ghost(world, key, ghost)
  local keys = { key }
  for _, other in ipairs(world:load("ghosts") or {}) do
    if other ~= key and #keys < MOST_GHOSTS then
      keys[#keys + 1] = other
    elseif other ~= key then
      world:save("ghost " .. other, nil)
    end
  end
  world:save("ghosts", keys)
  world:save("ghost " .. key, ghost)
end

---@param world camber.World
---@param book base.Book
---@param record base.Record
function records.keep(world, book, record)
  if not book.key then return end
  world:save(book.key, { value = record.value, mods = book.mods, splits = record.splits })
  if record.ghost then keep_ghost(world, book.key, record.ghost) end
end

---@param book base.Book
---@return string? # what a player should know of it
function records.caveat(book)
  if not book.key then return "No record is kept" end
  return book.mods[1] and "Car changed by " .. table.concat(book.mods, ", ")
end

return records
