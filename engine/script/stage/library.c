// The bridge to the loader, which is written in Lua: what it may ask of C, and how C asks it.
#include "base/suggest.h"
#include "render/colour.h"
#include "script/data/guards.h"
#include "script/data/pack.h"
#include "script/data/values.h"
#include "script/sandbox/chunks.h"
#include "script/stage/private.h"

void cb_lua_ask_library(lua_State *L, const char *function, int arguments)
{
    cb_lua_require(L, "loader/library");
    lua_getfield(L, -1, function);
    lua_remove(L, -2);
    lua_insert(L, -1 - arguments);
    lua_call(L, arguments, 1);
}

void cb_lua_push_definition(lua_State *L, const char *kind, const char *id)
{
    lua_pushstring(L, kind);
    lua_pushstring(L, id);
    cb_lua_ask_library(L, "find", 2);
}

const cb_vehicle_kind *cb_lua_vehicle_kind(lua_State *L, const char *id)
{
    cb_stage *stage = cb_lua_stage(L);
    const cb_vehicle_kind *kind = cb_garage_find(stage->setting.garage, cb_hash_string(id));
    if (kind)
        return kind;
    lua_pushstring(L, id);
    cb_lua_ask_library(L, "vehicle", 1);
    cb_value_free(&stage->scratch_value);
    cb_lua_to_value(L, -1, &stage->scratch_value);
    lua_pop(L, 1);
    cb_error error;
    kind = cb_garage_add(stage->setting.garage, id, &stage->scratch_value, &error);
    if (!kind)
        luaL_error(L, "vehicle '%s': %s", id, error.message);
    return kind;
}

// Each of these is described in scripts/types/native.lua.

static int fail_with(lua_State *L, const cb_error *error)
{
    lua_pushboolean(L, false);
    cb_lua_push_error(L, error);
    return 2;
}

static int native_read(lua_State *L)
{
    cb_stage *stage = cb_lua_stage(L);
    const char *path = luaL_checkstring(L, 2);
    cb_error error;
    stage->scratch.size = 0;
    bool good = lua_isnil(L, 1) ? cb_read_file(path, CB_LARGEST_FILE, &stage->scratch, &error)
                                : cb_mount_read(stage->mods[luaL_checkinteger(L, 1) - 1].mount,
                                                path, &stage->scratch, &error);
    if (!good)
        return fail_with(L, &error);
    lua_pushlstring(L, stage->scratch.data, stage->scratch.size);
    return 1;
}

static int native_compile(lua_State *L)
{
    size_t size = 0;
    const char *text = luaL_checklstring(L, 3, &size);
    cb_error error;
    if (!cb_lua_compile(L, luaL_checkstring(L, 1), luaL_checkstring(L, 2), text, size, &error))
        return fail_with(L, &error);
    lua_pushvalue(L, 4);
    lua_setupvalue(L, -2, 1);
    return 1;
}

static int native_protect(lua_State *L)
{
    cb_call call = {.role = CB_AS_LOADER,
                    .milliseconds = CB_LOADING_MILLISECONDS,
                    .mod = luaL_checkstring(L, 1),
                    .file = luaL_checkstring(L, 2)};
    cb_error error;
    if (!cb_lua_call_as(L, &call, lua_gettop(L) - 3, &error))
        return fail_with(L, &error);
    lua_pushboolean(L, true);
    lua_insert(L, -2);
    return 2;
}

static int call_upvalue(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int native_builtin(lua_State *L)
{
    lua_settop(L, 1);
    lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

static int native_freeze(lua_State *L)
{
    cb_lua_freeze(L, 1, luaL_checkstring(L, 2));
    lua_settop(L, 1);
    return 1;
}

static int native_copy(lua_State *L)
{
    cb_bytes *packed = &cb_lua_stage(L)->scratch;
    packed->size = 0;
    cb_lua_pack(L, 1, luaL_checkstring(L, 2), packed);
    cb_reader reader = cb_reader_of(packed);
    cb_lua_unpack(L, &reader);
    return 1;
}

static int native_report(lua_State *L)
{
    cb_error error;
    cb_lua_to_error(L, 1, &error);
    const cb_host *host = cb_lua_host(L);
    host->report(host->context, lua_toboolean(L, 2) ? CB_FAULT : CB_WARNING, &error);
    return 0;
}

static int native_raise(lua_State *L)
{
    cb_error error;
    cb_lua_to_error(L, 1, &error);
    return cb_lua_raise(L, &error);
}

static int native_describe(lua_State *L)
{
    cb_error error;
    cb_lua_describe_error(L, 1, &error);
    cb_lua_push_error(L, &error);
    return 1;
}

static int native_finished(lua_State *L)
{
    const cb_stage *stage = cb_lua_stage(L);
    lua_pushboolean(L, stage->saved.progress == CB_FINISHED);
    if (stage->result.size == 0)
        return 1;
    cb_reader reader = cb_reader_of(&stage->result);
    cb_lua_unpack(L, &reader);
    return 2;
}

static int native_caller(lua_State *L)
{
    cb_error place = {0};
    const char *playing = cb_lua_current_call(L)->mod;
    lua_pushstring(L, cb_lua_find_caller(L, &place) ? place.mod : playing);
    return 1;
}

static int native_nearest(lua_State *L)
{
    cb_suggestion near = {.word = luaL_checkstring(L, 1)};
    for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        cb_consider(&near, lua_tostring(L, -1));
    lua_pushstring(L, near.best);
    return 1;
}

static int native_is_color(lua_State *L)
{
    cb_colour colour = 0;
    lua_pushboolean(L, cb_parse_colour(luaL_checkstring(L, 1), &colour));
    return 1;
}

static int native_palette(lua_State *L)
{
    lua_newtable(L);
    for (int i = 0; cb_palette_name(i); i++) {
        lua_pushstring(L, cb_palette_name(i));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int native_is_binding(lua_State *L)
{
    lua_pushboolean(L, cb_lua_host(L)->is_binding(luaL_checkstring(L, 1)));
    return 1;
}

void cb_lua_push_loader_natives(lua_State *L)
{
    static const luaL_Reg natives[] = {
        {"builtin", native_builtin},
        {"cache", cb_lua_cache},
        {"caller", native_caller},
        {"compile", native_compile},
        {"copy", native_copy},
        {"describe", native_describe},
        {"finished", native_finished},
        {"freeze", native_freeze},
        {"is_binding", native_is_binding},
        {"is_color", native_is_color},
        {"nearest", native_nearest},
        {"palette", native_palette},
        {"protect", native_protect},
        {"raise", native_raise},
        {"read", native_read},
        {"report", native_report},
        {0},
    };
    luaL_newlib(L, natives);
}
