-- Emits what it is called with, and does what its `does` option or an `order` event names.
local part =
  { rate = 20, options = { does = "", force = 100 }, bindings = { fire = { "key:F" }, aim = {} } }

local deeds = {}

function deeds.push(state, car) car:push(state.options.force, 0) end

function deeds.upgrade(_, car)
  car.mass, car.power_scale, car.grip_scale, car.color = 2000, 2, 0.5, "#102030"
  car:add_part("base:nitro")
  car:set_driver("steady")
end

function deeds.push_others(state, car, world)
  for _, other in ipairs(world:cars()) do
    if other ~= car then other:push(state.options.force, 0) end
  end
end

function deeds.trespass(_, car, world)
  local other, refusals = world:cars()[1], {}
  for i, deed in ipairs({
    function() other.mass = 1 end,
    function() other.throttle = 1 end,
    function() car.locked = true end,
    function() car:place({ x = 1 }) end,
    function() car:remove() end,
    function() world:spawn({ vehicle = "base:taxi" }) end,
  }) do
    refusals[i] = select(2, pcall(deed)):match("a part cannot .*")
  end
  world:emit("refused", refusals)
end

function part.start(state, _, _, options) state.options = options end

function part.tick(state, car, world, dt)
  world:emit("probe", { dt = dt, fire = car.actions.fire })
  local deed = deeds[state.options.does]
  if deed then deed(state, car, world) end
end

part.on = {
  collision = function(_, car, world, hit) world:emit("felt", hit.car == car) end,
}

return part
