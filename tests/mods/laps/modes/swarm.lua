-- Any number of reference cars on the starting grid, each with the same driver.

local mode = { map = "base:larkfield", options = { cars = 1000, driver = "base:racer" } }

function mode.start(_, world, options)
  for slot = 1, options.cars do
    world:spawn({ vehicle = "reference", slot = slot, driver = options.driver })
  end
end

return mode
