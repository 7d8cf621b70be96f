local input = { name = "One pedal", bindings = { go = { "key:G", "pad:x" } } }

function input.apply(_, car, actions) car.throttle = actions.go end

return input
