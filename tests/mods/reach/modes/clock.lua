-- Notes the tick of each timer that rings.

local mode = { players = { min = 0 }, on = {} }

function mode.start(state) state.rung = {} end

function mode.on.ring(state, world, data) table.insert(state.rung, { world.tick, data }) end

function mode.on.hush(_, world) world:cancel("ring") end

return mode
