// string.find, match, gmatch and gsub, on a matcher that the watchdog can stop.
#pragma once

#include <lua.h>

int cb_string_find(lua_State *L);
int cb_string_match(lua_State *L);
int cb_string_gmatch(lua_State *L);
int cb_string_gsub(lua_State *L);
