#include "script/api/api.h"
#include "script/data/values.h"
#include "script/stage/private.h"

#include <stdio.h>

// clang-format off
enum {
    ID, EXISTS, X, Y, Z, HEADING, VX, VY, SPEED, YAW_RATE, PITCH, ROLL, AIRBORNE, STEER_ANGLE,
    PROGRESS, OFFSET, SPEC, PLAYER, COLOR, LOCKED, THROTTLE, BRAKE, HANDBRAKE, STEER, REVERSE,
};
static const char *const FIELDS[] = {
    "id", "exists", "x", "y", "z", "heading", "vx", "vy", "speed", "yaw_rate", "pitch", "roll",
    "airborne", "steer_angle", "progress", "offset", "spec", "player", "color", "locked",
    "throttle", "brake", "handbrake", "steer", "reverse", NULL,
};
// clang-format on

static cb_world *world_of(lua_State *L)
{
    return cb_lua_stage(L)->setting.world;
}

static cb_vehicle *find(lua_State *L, const cb_handle *handle)
{
    cb_lua_require_role(L, CB_READERS, "read a car: pass it the car's `spec`");
    return cb_world_find(world_of(L), handle->id);
}

static cb_vehicle *existing(lua_State *L, const cb_handle *handle)
{
    cb_vehicle *vehicle = find(L, handle);
    if (vehicle)
        return vehicle;
    luaL_error(L, "car %I has been removed: check car.exists first", (lua_Integer)handle->number);
    __builtin_unreachable();
}

cb_vehicle *cb_lua_check_car(lua_State *L, int index)
{
    return existing(L, cb_lua_check_handle(L, index, &cb_car_type));
}

void cb_lua_push_car(lua_State *L, const cb_vehicle *vehicle)
{
    if (vehicle)
        cb_lua_push_handle(L, cb_handle_of(vehicle));
    else
        lua_pushnil(L);
}

static int push_flag(lua_State *L, bool flag)
{
    lua_pushboolean(L, flag);
    return 1;
}

static int push_player(lua_State *L, const cb_vehicle *car)
{
    lua_pushnil(L);
    for (int i = 0; i < CB_MOST_PLAYERS; i++) {
        if (cb_same_vehicle(cb_lua_stage(L)->saved.player_cars[i], car->id))
            lua_pushinteger(L, i + 1);
    }
    return 1;
}

static int push_colour(lua_State *L, cb_colour colour)
{
    char text[8];
    snprintf(text, sizeof text, "#%06x", colour & 0xffffff);
    lua_pushstring(L, text);
    return 1;
}

static int get(lua_State *L, const cb_handle *handle, int field)
{
    if (field == ID) {
        lua_pushinteger(L, handle->number);
        return 1;
    }
    if (field == EXISTS)
        return push_flag(L, find(L, handle) != NULL);
    const cb_vehicle *car = existing(L, handle);
    switch (field) {
    case X: return cb_lua_push_number(L, car->pose.position.x);
    case Y: return cb_lua_push_number(L, car->pose.position.y);
    case Z: return cb_lua_push_number(L, 0); // all ground is level
    case AIRBORNE: return push_flag(L, false);
    case HEADING: return cb_lua_push_number(L, car->pose.heading);
    case VX: return cb_lua_push_number(L, car->velocity.x);
    case VY: return cb_lua_push_number(L, car->velocity.y);
    case SPEED: return cb_lua_push_number(L, cb_speed_of(car));
    case YAW_RATE: return cb_lua_push_number(L, car->yaw_rate);
    case PITCH: return cb_lua_push_number(L, cb_world_chassis(world_of(L), car).pitch);
    case ROLL: return cb_lua_push_number(L, cb_world_chassis(world_of(L), car).roll);
    case STEER_ANGLE: return cb_lua_push_number(L, cb_world_chassis(world_of(L), car).steer_angle);
    case PROGRESS: return cb_lua_push_number(L, car->station.distance);
    case OFFSET: return cb_lua_push_number(L, car->station.offset);
    case PLAYER: return push_player(L, car);
    case COLOR: return push_colour(L, car->paint);
    case LOCKED: return push_flag(L, car->controls.locked);
    case THROTTLE: return cb_lua_push_number(L, car->controls.throttle);
    case BRAKE: return cb_lua_push_number(L, car->controls.brake);
    case HANDBRAKE: return cb_lua_push_number(L, car->controls.handbrake);
    case STEER: return cb_lua_push_number(L, car->controls.steer);
    case REVERSE: return push_flag(L, car->controls.reverse);
    default:
        cb_lua_push_definition(L, "vehicles",
                               cb_garage_find(cb_lua_stage(L)->setting.garage, car->spec_key)->id);
        return 1;
    }
}

enum { NEW_VALUE = 3 };

static double new_control(lua_State *L, int field, double least)
{
    double value = lua_tonumber(L, NEW_VALUE);
    if (lua_type(L, NEW_VALUE) != LUA_TNUMBER)
        luaL_error(L, "car.%s must be a number, not %s", FIELDS[field],
                   luaL_typename(L, NEW_VALUE));
    if (!isfinite(value))
        luaL_error(L, "car.%s must be a finite number, not %s", FIELDS[field],
                   isnan(value) ? "NaN" : "infinity");
    return cb_clamp(value, least, 1);
}

static bool new_flag(lua_State *L, int field)
{
    if (!lua_isboolean(L, NEW_VALUE) && !lua_isnil(L, NEW_VALUE))
        luaL_error(L, "car.%s must be true or false, not a %s", FIELDS[field],
                   luaL_typename(L, NEW_VALUE));
    return lua_toboolean(L, NEW_VALUE);
}

static bool set(lua_State *L, const cb_handle *handle, int field)
{
    if (field < COLOR)
        return false;
    if (field <= LOCKED)
        cb_lua_require_role(L, CB_AS_MODE, field == LOCKED ? "lock a car" : "paint a car");
    else if (cb_lua_current_call(L)->car != handle->number)
        cb_lua_require_role(L, CB_AS_MODE, "work this car's controls");
    cb_vehicle *car = existing(L, handle);
    switch (field) {
    case COLOR: car->paint = cb_lua_check_colour(L, NEW_VALUE); break;
    case LOCKED: car->controls.locked = new_flag(L, field); break;
    case THROTTLE: car->controls.throttle = new_control(L, field, 0); break;
    case BRAKE: car->controls.brake = new_control(L, field, 0); break;
    case HANDBRAKE: car->controls.handbrake = new_control(L, field, 0); break;
    case STEER: car->controls.steer = new_control(L, field, -1); break;
    default: car->controls.reverse = new_flag(L, field);
    }
    return true;
}

static int car_place(lua_State *L)
{
    cb_lua_check_car(L, 1);
    cb_lua_require_role(L, CB_AS_MODE, "place a car");
    cb_lua_check_call(L, "place", 2);
    cb_vehicle *car = cb_lua_check_car(L, 1); // afresh: checking a table can run a mod's code
    cb_placement here = {.pose = car->pose, .near_distance = car->station.distance};
    cb_world_place(world_of(L), car, cb_lua_read_placement(L, 2, here));
    return 0;
}

static int car_remove(lua_State *L)
{
    cb_vehicle *car = cb_lua_check_car(L, 1);
    cb_lua_require_role(L, CB_AS_MODE, "remove a car");
    cb_dismiss_crew(cb_lua_stage(L), car->number);
    cb_world_remove(world_of(L), car);
    return 0;
}

static int car_set_driver(lua_State *L)
{
    enum { ORDER = 4 };
    cb_handle car = cb_handle_of(cb_lua_check_car(L, 1));
    cb_lua_require_role(L, CB_AS_MODE, "change a car's driver");
    lua_settop(L, 3);
    lua_newtable(L);
    lua_pushvalue(L, 2);
    lua_setfield(L, ORDER, "driver");
    lua_pushvalue(L, 3);
    lua_setfield(L, ORDER, "driver_options");
    cb_lua_check_call(L, "set_driver", ORDER);
    cb_dismiss_crew(cb_lua_stage(L), car.number);
    cb_lua_hire_driver(L, ORDER, car);
    return 0;
}

static int car_to_local(lua_State *L)
{
    const cb_vehicle *car = cb_lua_check_car(L, 1);
    return cb_lua_push_point(
        L, cb_to_local(cb_sub(cb_lua_check_point(L, 2), car->pose.position), car->forward));
}

static int car_to_world(lua_State *L)
{
    const cb_vehicle *car = cb_lua_check_car(L, 1);
    return cb_lua_push_point(
        L, cb_add(car->pose.position, cb_to_world(cb_lua_check_point(L, 2), car->forward)));
}

static int car_ray(lua_State *L)
{
    const cb_vehicle *car = cb_lua_check_car(L, 1);
    const cb_vehicle_def *def = cb_world_def_of(world_of(L), car);
    cb_vec aim = cb_direction(cb_lua_check_finite(L, 2));
    cb_vec bumper = {cb_body_offset(def) + copysign(def->length / 2, aim.x),
                     cb_clamp(cb_lua_optional_finite(L, 4, 0), -def->width / 2, def->width / 2)};
    cb_ray ray = {cb_add(car->pose.position, cb_to_world(bumper, car->forward)),
                  cb_to_world(aim, car->forward), cb_lua_check_finite(L, 3), 0};
    return cb_lua_cast_ray(L, ray, car->id);
}

static int car_wheel(lua_State *L)
{
    const cb_vehicle *car = cb_lua_check_car(L, 1);
    lua_Integer number = luaL_checkinteger(L, 2);
    int count = 2 * cb_world_def_of(world_of(L), car)->axle_count;
    if (number < 1 || number > count)
        return luaL_error(L, "this car's wheels are 1 to %d", count);
    cb_wheel wheel = cb_world_wheel(world_of(L), car, (int)number - 1);
    lua_createtable(L, 0, 9);
    cb_lua_set_number(L, "x", wheel.position.x);
    cb_lua_set_number(L, "y", wheel.position.y);
    cb_lua_set_number(L, "steer_angle", wheel.steer_angle);
    cb_lua_set_number(L, "spin", wheel.spin);
    cb_lua_set_number(L, "slip_ratio", wheel.slip_ratio);
    cb_lua_set_number(L, "slip_angle", wheel.slip_angle);
    cb_lua_set_number(L, "load", wheel.load);
    cb_lua_set_number(L, "demand", wheel.demand);
    cb_lua_push_surface(L, wheel.surface);
    lua_setfield(L, -2, "surface");
    return 1;
}

static const luaL_Reg METHODS[] = {
    {"place", car_place},       {"ray", car_ray},
    {"remove", car_remove},     {"set_driver", car_set_driver},
    {"to_local", car_to_local}, {"to_world", car_to_world},
    {"wheel", car_wheel},       {0},
};

const cb_handle_type cb_car_type = {CB_CAR_HANDLE, "car", FIELDS, METHODS, get, set};
