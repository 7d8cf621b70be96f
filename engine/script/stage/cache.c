// `cache(f)`: remembers what a pure function returns. Results are frozen and shared, so a thousand
// drivers can hold one racing line, and a snapshot holds only its name.
#include "script/data/guards.h"
#include "script/data/pack.h"
#include "script/sandbox/chunks.h"
#include "script/stage/private.h"

enum { FUNCTION = 1, RESULTS, PLACE, NAME };

static const char SITES = 0; // how many caches each file has made

static int call_cached(lua_State *L)
{
    int count = lua_gettop(L);
    cb_bytes *packed = &cb_lua_stage(L)->scratch;
    packed->size = 0;
    for (int i = 1; i <= count; i++)
        cb_lua_pack(L, i, "an argument of a cached function", packed);
    lua_settop(L, 0);
    const char *key = lua_pushlstring(L, packed->data, packed->size);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, lua_upvalueindex(RESULTS)) != LUA_TNIL)
        return 1;

    // It gets copies, so that freezing what it returns cannot freeze the caller's own tables.
    luaL_checkstack(L, count + 4, NULL);
    cb_reader reader = {key, lua_rawlen(L, 1), false};
    lua_pushvalue(L, lua_upvalueindex(FUNCTION));
    for (int i = 0; i < count; i++)
        cb_lua_unpack(L, &reader);
    const cb_error *place = lua_touserdata(L, lua_upvalueindex(PLACE));
    cb_call call = {.role = CB_AS_CACHE,
                    .milliseconds = CB_LOADING_MILLISECONDS,
                    .mod = place->mod,
                    .file = place->file};
    cb_error error;
    if (!cb_lua_call_as(L, &call, count, &error))
        return cb_lua_raise(L, &error);

    const char *name = lua_pushfstring(L, "%s(%I)", lua_tostring(L, lua_upvalueindex(NAME)),
                                       (lua_Integer)cb_hash(key, lua_rawlen(L, 1)));
    cb_lua_freeze(L, -2, name);
    lua_pop(L, 1);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, -2);
    lua_rawset(L, lua_upvalueindex(RESULTS));
    return 1;
}

int cb_lua_cache(lua_State *L)
{
    luaL_checktype(L, FUNCTION, LUA_TFUNCTION);
    if (cb_lua_current_call(L)->role != CB_AS_LOADER)
        return luaL_error(
            L, "call cache() once, at the top level of a file, and keep what it returns");
    lua_settop(L, FUNCTION);
    lua_newtable(L);
    cb_error *place = lua_newuserdatauv(L, sizeof *place, 0);
    *place = (cb_error){0};
    cb_lua_find_caller(L, place);

    const char *site = lua_pushfstring(L, "cache %s/%s", place->mod, place->file);
    cb_lua_push_private(L, &SITES, NULL);
    lua_getfield(L, -1, site);
    lua_Integer number = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, number);
    lua_setfield(L, -3, site);
    lua_pushfstring(L, "%s %I", site, number);
    lua_replace(L, NAME);
    lua_settop(L, NAME);
    lua_pushcclosure(L, call_cached, NAME);
    return 1;
}
