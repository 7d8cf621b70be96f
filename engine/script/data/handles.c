#include "script/data/handles.h"

#include "base/suggest.h"

// Scripts cannot make userdata, so one that is this size and starts with this mark is a handle.
typedef struct {
    const void *mark;
    cb_handle handle;
} boxed;

static const char METATABLES = 0; // by kind
static const char LIVE = 0;       // by kind and number

enum { TYPE_UPVALUE = 1, MEMBERS_UPVALUE };

const cb_handle *cb_lua_to_handle(lua_State *L, int index)
{
    const boxed *box = lua_touserdata(L, index);
    return box && lua_rawlen(L, index) == sizeof *box && box->mark == &LIVE ? &box->handle : NULL;
}

const cb_handle *cb_lua_check_handle(lua_State *L, int index, const cb_handle_type *type)
{
    const cb_handle *handle = cb_lua_to_handle(L, index);
    if (handle && handle->kind == type->kind)
        return handle;
    lua_Debug call;
    if (index == 1 && lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name)
        luaL_error(L, "write %s:%s(...), with a colon", type->name, call.name);
    luaL_typeerror(L, index, type->name);
    __builtin_unreachable();
}

void cb_lua_push_handle(lua_State *L, cb_handle handle)
{
    lua_Integer key = (lua_Integer)handle.kind << 32 | handle.number;
    cb_lua_push_private(L, &LIVE, "v");
    if (lua_rawgeti(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newuserdatauv(L, sizeof(boxed), 0);
        cb_lua_push_private(L, &METATABLES, NULL);
        lua_rawgeti(L, -1, handle.kind);
        lua_setmetatable(L, -3);
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, key);
    }
    // Set every time: after a restore, the same number may be in another slot.
    *(boxed *)lua_touserdata(L, -1) = (boxed){&LIVE, handle};
    lua_remove(L, -2);
}

static int no_such_member(lua_State *L, const cb_handle_type *type)
{
    cb_suggestion near = {.word = lua_isstring(L, 2) ? lua_tostring(L, 2) : luaL_typename(L, 2)};
    for (const char *const *field = type->fields; *field; field++)
        cb_consider(&near, *field);
    for (const luaL_Reg *method = type->methods; method->name; method++)
        cb_consider(&near, method->name);
    const char *hint = near.best ? lua_pushfstring(L, "; did you mean '%s'?", near.best) : "";
    return luaL_error(L, "%s has no '%s'%s", type->name, near.word, hint);
}

static int get_member(lua_State *L)
{
    const cb_handle_type *type = lua_touserdata(L, lua_upvalueindex(TYPE_UPVALUE));
    lua_pushvalue(L, 2);
    switch (lua_rawget(L, lua_upvalueindex(MEMBERS_UPVALUE))) {
    case LUA_TFUNCTION: return 1;
    case LUA_TNUMBER:
        return type->get(L, &((const boxed *)lua_touserdata(L, 1))->handle,
                         (int)lua_tointeger(L, -1));
    default: return type->open ? type->get(L, cb_lua_to_handle(L, 1), -1) : no_such_member(L, type);
    }
}

static int set_member(lua_State *L)
{
    const cb_handle_type *type = lua_touserdata(L, lua_upvalueindex(TYPE_UPVALUE));
    lua_pushvalue(L, 2);
    int found = lua_rawget(L, lua_upvalueindex(MEMBERS_UPVALUE));
    if (found == LUA_TNIL && type->open && type->set(L, cb_lua_to_handle(L, 1), -1))
        return 0;
    if (found == LUA_TNIL)
        return no_such_member(L, type);
    if (found == LUA_TNUMBER && type->set &&
        type->set(L, &((const boxed *)lua_touserdata(L, 1))->handle, (int)lua_tointeger(L, -1)))
        return 0;
    const char *advice =
        type->kind == CB_CAR_HANDLE ? "; work its controls, or move it with car:place" : "";
    return luaL_error(L, "%s.%s is read only%s", type->name, lua_tostring(L, 2), advice);
}

static int describe(lua_State *L)
{
    const cb_handle_type *type = lua_touserdata(L, lua_upvalueindex(TYPE_UPVALUE));
    lua_Integer number = ((const boxed *)lua_touserdata(L, 1))->handle.number;
    lua_pushfstring(L, number ? "%s %I" : "%s", type->name, number);
    return 1;
}

void cb_lua_define_handle(lua_State *L, const cb_handle_type *type)
{
    static const luaL_Reg events[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__tostring", describe}, {0}};
    cb_lua_push_private(L, &METATABLES, NULL);
    lua_newtable(L);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");

    lua_pushlightuserdata(L, (void *)type);
    lua_newtable(L);
    luaL_setfuncs(L, type->methods, 0);
    for (int field = 0; type->fields[field]; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, type->fields[field]);
    }
    luaL_setfuncs(L, events, 2);
    lua_rawseti(L, -2, type->kind);
    lua_pop(L, 1);
}
