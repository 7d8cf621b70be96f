-- Whoever is best placed gets behind the ball and drives through it. The rest drop back.

local pitch = require("lib/pitch")

---@type camber.DriverDef
local driver = {
  name = "Footballer",
  rate = 20,
  options = { ball = false, mates = false, attack = 1, speed = 16 },
}

---How far a car is from a shot, in metres. Being on the wrong side of the ball counts extra.
---@param state table
---@param car camber.Car
---@return number
local function cost(state, car)
  local beyond = math.max(0, (car.x - state.ball.x) * state.attack)
  return car.position:distance(state.ball.position) + beyond
end

---@param state table
---@param car camber.Car
---@return camber.Vec
local function choose_aim(state, car)
  local range = car.position:distance(state.ball.position)
  local ball = state.ball.position + state.ball.velocity * math.min(range / 20, 0.8)
  local goal = vec(state.attack * (pitch.half_length + 2), 0)

  local rank = 0
  for _, mate in ipairs(state.mates) do
    if cost(state, mate) < cost(state, car) then rank = rank + 1 end
  end
  if rank > 0 then return ball:lerp(goal * -1, math.min(0.4 * rank, 0.85)) end

  local shot, approach = (goal - ball):unit(), (ball - car.position):unit()
  -- The further its approach is off the line of the shot, the wider it swings to come in behind.
  local off = math.atan(shot:cross(approach), shot:dot(approach))
  local swing = math.clamp(2 * off, -1.2, 1.2) * math.min(1, math.abs(off)) * math.min(1, 6 / range)
  local contact = ball - shot * 2.2
  return car.position + (contact - car.position):unit():rotate(swing) * range
end

function driver.start(state, car, _, options)
  state.ball, state.mates = options.ball, options.mates or { car }
  state.attack, state.speed, state.stuck = options.attack, options.speed, 0
end

function driver.drive(state, car, _, dt)
  if not state.ball or car.locked then return end
  local aim = choose_aim(state, car)
  local x, y = pitch.half_length - 1, pitch.half_width - 1.2
  local ahead, left = car:to_local(math.clamp(aim.x, -x, x), math.clamp(aim.y, -y, y))
  local turn = math.atan(left, ahead)

  -- After 0.7 s without moving it reverses, for as long again.
  state.stuck = (state.stuck > 0.7 or math.abs(car.speed) < 1) and (state.stuck + dt) % 1.4 or 0
  car.reverse = state.stuck > 0.7
  car.steer = turn * (car.reverse and -3 or 3)

  local wanted = state.speed / (1 + 1.5 * math.abs(turn))
  car.throttle = car.speed < wanted and 1 or 0
  car.brake = car.speed > wanted + 2 and 1 or 0
end

return driver
