local plants = require("base:lib/scenery/plants")

return {
  name = "Yard",
  description = "One of everything",
  ground = "base:asphalt",
  hour = 13,
  rain = 0,
  snow = 0,
  areas = {
    {
      surface = "whole:moss",
      points = { { -20, 20 }, { -10, 20 }, { -10, 30 }, { -20, 30 } },
      hidden = false,
    },
  },
  walls = {
    {
      points = { { 60, -20 }, { 60, 20 } },
      closed = false,
      height = 1,
      z = 0,
      thickness = 0.2,
      color = "#ffffff",
      hidden = false,
    },
  },
  blocks = {
    {
      x = 0,
      y = 40,
      length = 4,
      width = 6,
      heading_deg = 0,
      height = 2,
      z = 0,
      surface = "base:concrete",
      hidden = false,
    },
  },
  ramps = {
    {
      x = 20,
      y = 40,
      length = 10,
      width = 6,
      heading_deg = 90,
      rise = 2,
      z = 0,
      surface = "base:planks",
    },
  },
  humps = {
    {
      x = 40,
      y = 40,
      length = 4,
      width = 6,
      heading_deg = 0,
      height = 0.25,
      surface = "base:dirt",
    },
  },
  slopes = {
    {
      points = { { 0, 60, 0 }, { 20, 60, 0 }, { 20, 80, 4 }, { 0, 80, 4 } },
      surface = "base:grass",
    },
  },
  bridges = {
    {
      x = -40,
      y = 40,
      length = 20,
      width = 8,
      heading_deg = 0,
      height = 4,
      thickness = 0.5,
      rail_height = 1,
      surface = "base:paving",
    },
  },
  water = {
    {
      points = { { -40, -90 }, { 40, -90 }, { 40, -30 }, { -40, -30 } },
      depth = 3,
      shelf = 0,
      swell = 0,
    },
  },
  lines = {
    {
      points = { { 0, -5 }, { 30, -5 }, { 30, 5 } },
      closed = true,
      width = 0.3,
      color = "#ffff00",
    },
  },
  images = {
    { file = "art/chequer.png", x = -10, y = -10, length = 4, width = 4, heading_deg = 30 },
  },
  routes = { there = { { 20, 0 }, { 40, 10 } } },
  music = "art/hum.wav",
  props = {
    { model = plants.tree(2, "green"), at = { { x = -15, y = 10, z = 0, heading_deg = 20 } } },
    {
      model = { { file = "art/chequer.png", crop = { 0, 0, 4, 4 }, upright = true } },
      at = { { x = -5, y = 10 } },
    },
  },
  zones = {
    { name = "round", x = 30, y = 0, radius = 3, custom = { worth = 5 } },
    {
      name = "square",
      x = -40,
      y = 40,
      length = 20,
      width = 8,
      heading_deg = 0,
      z = 3,
      height = 4,
    },
    { name = "any", points = { { -20, 20 }, { -10, 20 }, { -10, 30 } } },
  },
  vehicles = { "whole:full" },
  grid = { { x = 5, y = 10, heading_deg = 90 } },
  custom = { owner = "nobody" },
}
