return {
  vehicles = {
    ["base:taxi"] = { mass = 1900 },
    ["*"] = function(spec, id)
      if id == "base:taxi" then spec.mass = spec.mass + 100 end
    end,
  },
}
