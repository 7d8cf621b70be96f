// What the engine's own scripts may ask of C in any Lua state. scripts/types/native.lua describes
// each function.
#pragma once

#include "script/sandbox/vm.h"

// Sets the global `native` to these and `more`, which may be NULL.
void cb_lua_open_natives(lua_State *L, const luaL_Reg *more);

// Pushes false and the fault, as those functions return a failure.
int cb_lua_fail_with(lua_State *L, const cb_error *error);
