// The scripts that are playing, and calling them so that a failure stops only the one that failed.
#include "script/data/guards.h"
#include "script/stage/private.h"

#include <string.h>

static const char STATES = 0;      // by actor key
static const char DEFINITIONS = 0; // by script

static char *copy_field(lua_State *L, const char *key)
{
    lua_getfield(L, -1, key);
    char *copy = cb_copy_string(lua_tostring(L, -1));
    lua_pop(L, 1);
    return copy;
}

const cb_script *cb_lua_script(lua_State *L, cb_actor_kind kind, const char *id)
{
    static const char *const folders[] = {
        [CB_MODE] = "modes", [CB_DRIVER] = "drivers", [CB_INPUT] = "inputs"};
    cb_stage *stage = cb_lua_stage(L);
    CB_EACH(known, stage->scripts) {
        if ((*known)->kind == kind && strcmp((*known)->id, id) == 0)
            return *known;
    }
    cb_lua_push_private(L, &DEFINITIONS, NULL);
    cb_lua_push_definition(L, folders[kind], id);
    lua_pushstring(L, folders[kind]);
    lua_pushstring(L, id);
    cb_lua_ask_library(L, "source", 2);

    cb_script *script = cb_alloc(1, sizeof *script);
    *script = (cb_script){kind, cb_copy_string(id), copy_field(L, "mod"), copy_field(L, "file"), 0,
                          false};
    CB_PUSH(stage->scripts, script);
    script->rate =
        lua_getfield(L, -2, "rate") == LUA_TNUMBER ? lua_tonumber(L, -1) : CB_TICKS_PER_SECOND;
    script->listens = lua_getfield(L, -3, "on") == LUA_TTABLE;
    lua_pop(L, 3);
    lua_rawsetp(L, -2, script);
    lua_pop(L, 1);
    return script;
}

void cb_lua_push_script(lua_State *L, const cb_script *script)
{
    cb_lua_push_private(L, &DEFINITIONS, NULL);
    lua_rawgetp(L, -1, script);
    lua_remove(L, -2);
}

void cb_lua_push_state(lua_State *L, const cb_actor *actor)
{
    cb_lua_push_private(L, &STATES, NULL);
    lua_rawgeti(L, -1, actor->key);
    lua_remove(L, -2);
}

int cb_lua_add_actor(lua_State *L, const cb_script *script, cb_actor_state saved)
{
    cb_stage *stage = cb_lua_stage(L);
    cb_lua_push_private(L, &STATES, NULL);
    lua_insert(L, -2);
    lua_rawseti(L, -2, ++stage->states_made);
    lua_pop(L, 1);
    CB_PUSH(stage->actors, (cb_actor){script, stage->states_made, saved});
    return stage->actors.count - 1;
}

// The options wait in the registry, because `start` runs in a call of its own.
static void push_options(lua_State *L, const cb_actor *actor, const void *data)
{
    (void)actor;
    lua_rawgetp(L, LUA_REGISTRYINDEX, data);
}

void cb_lua_start_actor(lua_State *L, cb_actor_kind kind, const char *id, cb_actor_state saved,
                        int options)
{
    static const char OPTIONS = 0;
    const cb_script *script = cb_lua_script(L, kind, id);
    lua_pushvalue(L, options);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &OPTIONS);
    lua_newtable(L);
    saved.last_call = -1;
    cb_cue cue = {"start", .milliseconds = CB_LOADING_MILLISECONDS, .push_arguments = push_options,
                  .data = &OPTIONS};
    cb_perform(cb_lua_stage(L), cb_lua_add_actor(L, script, saved), &cue);
}

void cb_dismiss_crew(cb_stage *stage, uint32_t car_number)
{
    CB_EACH(actor, stage->actors) {
        if (actor->saved.car.number == car_number)
            actor->saved.stopped = true;
    }
}

static void sweep(lua_State *L, void *all)
{
    cb_stage *stage = cb_lua_stage(L);
    cb_lua_push_private(L, &STATES, NULL);
    int kept = 0;
    CB_EACH(actor, stage->actors) {
        if (*(bool *)all || (actor->saved.stopped && actor->script->kind != CB_MODE)) {
            lua_pushnil(L);
            lua_rawseti(L, -2, actor->key);
        } else {
            stage->actors.items[kept++] = *actor;
        }
    }
    stage->actors.count = kept;
}

void cb_sweep_actors(cb_stage *stage, bool all)
{
    bool needed = all;
    CB_EACH(actor, stage->actors)
        needed = needed || actor->saved.stopped;
    cb_error error;
    if (needed && !cb_vm_do(stage->vm, sweep, &all, &error))
        stage->host->report(stage->host->context, CB_FAULT, &error);
}

typedef struct {
    cb_actor actor; // a copy, because the list may move
    const cb_cue *cue;
} performance;

static void call_script(lua_State *L, void *data)
{
    const performance *now = data;
    const cb_cue *cue = now->cue;
    cb_actor_kind kind = now->actor.script->kind;
    cb_lua_push_script(L, now->actor.script);
    if (cue->is_event)
        lua_getfield(L, -1, "on");
    if (lua_getfield(L, -1, cue->function) != LUA_TFUNCTION)
        return;

    int function = lua_gettop(L);
    cb_lua_push_state(L, &now->actor);
    if (cue->painting)
        cb_lua_make_view(L);
    if (kind != CB_MODE)
        cb_lua_push_handle(L, now->actor.saved.car);
    if (!cue->without_world)
        cb_lua_push_handle(L, (cb_handle){.kind = CB_WORLD_HANDLE});
    cue->push_arguments(L, &now->actor, cue->data);
    lua_call(L, lua_gettop(L) - function, 0);
}

static void stop(cb_stage *stage, cb_actor *actor)
{
    actor->saved.stopped = true;
    cb_vehicle *vehicle = cb_world_find(stage->setting.world, actor->saved.car.id);
    if (vehicle)
        vehicle->controls = (cb_controls){.locked = vehicle->controls.locked};
    if (actor->script->kind == CB_MODE)
        stage->saved.progress = CB_FAILED;
}

// A driver can only work its controls, draw random numbers and emit events. All three are undone if
// it fails, so the run is the same wherever in the call the watchdog happened to strike.
void cb_perform(cb_stage *stage, int actor, const cb_cue *cue)
{
    performance now = {stage->actors.items[actor], cue};
    const cb_script *script = now.actor.script;
    if (now.actor.saved.stopped)
        return;
    cb_role role = script->kind == CB_MODE ? CB_AS_MODE : CB_AS_DRIVER;
    cb_call call = {
        .role = cue->painting ? CB_AS_PAINTER : role,
        .milliseconds = cue->milliseconds ? cue->milliseconds : CB_CALLBACK_MILLISECONDS,
        .mod = script->mod,
        .file = script->file,
        .random = cue->painting ? &stage->paint_random : &stage->saved.random,
        .car = now.actor.saved.car.number,
    };
    const cb_kill_log *kills = &stage->setting.kills;
    int64_t number = cue->painting ? 0 : ++stage->saved.calls;
    cb_random random = stage->saved.random;
    size_t events = stage->events.size;
    if (number == 0 || !kills->was_killed(kills->context, number)) {
        cb_error error;
        if (cb_vm_run(stage->vm, &call, call_script, &now, &error))
            return;
        if (call.timed_out && number > 0)
            kills->note_kill(kills->context, number);
        stage->host->report(stage->host->context, CB_FAULT, &error);
    }
    stage->saved.random = random;
    stage->events.size = events;
    stop(stage, &stage->actors.items[actor]);
}

void cb_lua_push_actions(lua_State *L, const char *owner, int player)
{
    lua_createtable(L, 0, 8);
    CB_EACH(action, cb_lua_stage(L)->actions) {
        if (action->player == player && strcmp(action->owner, owner) == 0) {
            lua_pushnumber(L, action->value);
            lua_setfield(L, -2, action->name);
        }
    }
}
