// A fixed order for a table's keys: numbers ascending, strings in byte order, false, true, handles,
// then anything else by age. Lua's own order depends on addresses, and so changes from run to run.
// Both functions see through guards.
#pragma once

#include <lua.h>

// Pushes a new list of the keys, and returns how many there are.
int cb_lua_push_keys(lua_State *L, int table);

// Pushes the key that follows the one at `key`, the first if that is nil, or nil after the last.
// It looks at every key.
void cb_lua_push_key_after(lua_State *L, int table, int key);
