// The types that scripts see, one file each. A binding checks its arguments, calls the engine and
// pushes the answer. scripts/types/ describes each member, and a test keeps the two alike.
#pragma once

#include "script/data/handles.h"
#include "script/ui_target.h"
#include "sim/world.h"

extern const cb_handle_type cb_world_type, cb_circuit_type, cb_car_type, cb_ui_type;

// The target must last until the call that is given this returns.
void cb_lua_push_ui(lua_State *L, const cb_ui_target *target);

// Raises an error if the value is no car, or has been removed.
cb_vehicle *cb_lua_check_car(lua_State *L, int index);
// Pushes nil for NULL.
void cb_lua_push_car(lua_State *L, const cb_vehicle *vehicle);

// Raises an error unless the script is being called in one of these roles.
void cb_lua_require_role(lua_State *L, unsigned roles, const char *action);
#define CB_READERS (CB_AS_MODE | CB_AS_DRIVER | CB_AS_PAINTER)

// Replaces the table argument with a copy checked against scripts/schema/calls.lua.
void cb_lua_check_call(lua_State *L, const char *call, int argument);
// From the x, y, heading, speed and slot of such a table; `at` gives what it leaves out.
cb_placement cb_lua_read_placement(lua_State *L, int table, cb_placement at);
// Gives the car the driver in such a table's `driver` and `driver_options`, if it names one.
void cb_lua_hire_driver(lua_State *L, int table, cb_handle car);

// Pushes what a ray meets: distance, car or nil, and the normal's x and y; or only nil.
int cb_lua_cast_ray(lua_State *L, cb_ray ray, cb_vehicle_id ignored);
// Pushes the definition of one of the map's surfaces.
void cb_lua_push_surface(lua_State *L, int surface);

// Two arguments, x and y.
cb_vec cb_lua_check_point(lua_State *L, int argument);
cb_colour cb_lua_check_colour(lua_State *L, int index);
double cb_lua_get_number(lua_State *L, int table, const char *key, double otherwise);
// In the table on top of the stack.
void cb_lua_set_number(lua_State *L, const char *key, double number);
// Both return how many values they pushed.
int cb_lua_push_number(lua_State *L, double number);
int cb_lua_push_point(lua_State *L, cb_vec point);
