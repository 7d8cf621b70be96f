// The scripts that are playing, and calling them so that a failure stops only the one that failed.
#include "script/data/guards.h"
#include "script/data/pack.h"
#include "script/stage/private.h"

#include <string.h>

static const char STATES = 0;      // by actor key
static const char DEFINITIONS = 0; // by script

const char *const cb_actor_folders[] = {
    [CB_MODE] = "modes", [CB_DRIVER] = "drivers", [CB_INPUT] = "inputs", [CB_PART] = "parts"};

static char *copy_field(lua_State *L, const char *key)
{
    lua_getfield(L, -1, key);
    char *copy = cb_copy_string(lua_tostring(L, -1));
    lua_pop(L, 1);
    return copy;
}

const cb_script *cb_lua_script(lua_State *L, cb_actor_kind kind, const char *id)
{
    cb_stage *stage = cb_lua_stage(L);
    CB_EACH(known, stage->scripts) {
        if ((*known)->kind == kind && strcmp((*known)->id, id) == 0)
            return *known;
    }
    cb_lua_push_private(L, &DEFINITIONS, NULL);
    cb_lua_push_definition(L, cb_actor_folders[kind], id);
    lua_pushstring(L, cb_actor_folders[kind]);
    lua_pushstring(L, id);
    cb_lua_ask_library(L, "source", 2);

    cb_script *script = cb_alloc(1, sizeof *script);
    *script = (cb_script){.kind = kind,
                          .id = cb_copy_string(id),
                          .mod = copy_field(L, "mod"),
                          .file = copy_field(L, "file")};
    CB_PUSH(stage->scripts, script);
    lua_getfield(L, -1, "actions");
    for (int i = 0; i < CB_MOST_PART_ACTIONS; i++, lua_pop(L, 1))
        script->actions[i] =
            lua_geti(L, -1, i + 1) == LUA_TSTRING ? cb_copy_string(lua_tostring(L, -1)) : NULL;
    lua_pop(L, 1);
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

void cb_lua_clear_state(lua_State *L, const cb_actor *actor)
{
    cb_lua_push_private(L, &STATES, NULL);
    lua_newtable(L);
    lua_rawseti(L, -2, actor->key);
    lua_pop(L, 1);
}

int cb_lua_add_actor(lua_State *L, const cb_script *script, cb_actor_state saved)
{
    cb_stage *stage = cb_lua_stage(L);
    cb_lua_push_private(L, &STATES, NULL);
    lua_insert(L, -2);
    lua_rawseti(L, -2, ++stage->states_made);
    lua_pop(L, 1);
    CB_PUSH(stage->actors, (cb_actor){.script = script, .key = stage->states_made, .saved = saved});
    cb_join_crew(stage, stage->actors.count - 1);
    return stage->actors.count - 1;
}

// The options wait in the registry, because `start` runs in a call of its own.
static void push_options(lua_State *L, const cb_actor *actor, const void *data)
{
    (void)actor;
    lua_rawgetp(L, LUA_REGISTRYINDEX, data);
}

void cb_lua_brief(lua_State *L, int actor, const char *listener, int options)
{
    static const char OPTIONS = 0;
    lua_pushvalue(L, options);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &OPTIONS);
    cb_perform(cb_lua_stage(L), actor,
               &(cb_cue){listener ? listener : "start", listener != NULL, CB_LOADING_MILLISECONDS,
                         .push_arguments = push_options, .data = &OPTIONS});
}

uint64_t cb_lua_hash_options(lua_State *L, int options)
{
    cb_bytes *packed = cb_lua_scratch(L);
    cb_lua_pack(L, options, "options", packed);
    return cb_hash(packed->data, packed->size);
}

void cb_lua_start_actor(lua_State *L, cb_actor_kind kind, const char *id, cb_actor_state saved,
                        int options)
{
    const cb_script *script = cb_lua_script(L, kind, id);
    saved.last_call = -1;
    saved.serial = cb_lua_stage(L)->saved.calls;
    saved.options = cb_lua_hash_options(L, options);
    lua_newtable(L);
    int actor = cb_lua_add_actor(L, script, saved);
    cb_lua_pack(L, options + 1, "options", &cb_lua_stage(L)->actors.items[actor].given);
    cb_lua_brief(L, actor, NULL, options);
}

static void sweep(lua_State *L, void *all)
{
    cb_stage *stage = cb_lua_stage(L);
    cb_lua_push_private(L, &STATES, NULL);
    int kept = 0;
    for (int slot = 0; slot < stage->crews.capacity; slot++)
        stage->crews.items[slot] = 0;
    CB_EACH(actor, stage->actors) {
        if (*(bool *)all || actor->saved.stopped == CB_DISMISSED) {
            cb_bytes_free(&actor->given);
            lua_pushnil(L);
            lua_rawseti(L, -2, actor->key);
        } else {
            stage->actors.items[kept] = *actor;
            cb_join_crew(stage, kept++);
        }
    }
    stage->actors.count = kept;
}

void cb_sweep_actors(cb_stage *stage, bool all)
{
    bool needed = all;
    CB_EACH(actor, stage->actors)
        needed = needed || actor->saved.stopped == CB_DISMISSED;
    if (needed && !all)
        cb_sweep_timers(stage);
    cb_error error;
    if (needed && !cb_vm_do(stage->vm, sweep, &all, &error))
        cb_report_fault(stage, &error);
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
    if (!actor->saved.stopped)
        actor->saved.stopped = CB_BROKEN;
    if (actor->script->kind == CB_MODE)
        stage->saved.progress = CB_FAILED;
    else if (actor->script->kind != CB_PART)
        cb_let_go(stage, actor->saved.car);
}

static bool call_unless_killed(cb_stage *stage, performance *now, cb_call *call)
{
    const cb_kill_log *kills = &stage->setting.kills;
    int64_t number = now->cue->painting ? 0 : ++stage->saved.calls;
    if (number > 0 && kills->was_killed(kills->context, number))
        return false;
    cb_error error;
    if (cb_vm_run(stage->vm, call, call_script, now, &error))
        return true;
    if (call->timed_out && number > 0) {
        kills->note_kill(kills->context, number);
        stage->saved.calls = number; // the scripts that it started will not be, next time
    }
    cb_report_fault(stage, &error);
    return false;
}

// All that a driver or part did in a call is undone if it fails, so the run is the same wherever in
// the call the watchdog happened to strike.
void cb_perform(cb_stage *stage, int actor, const cb_cue *cue)
{
    static const cb_role roles[] = {[CB_MODE] = CB_AS_MODE,
                                    [CB_DRIVER] = CB_AS_DRIVER,
                                    [CB_INPUT] = CB_AS_DRIVER,
                                    [CB_PART] = CB_AS_PART};
    performance now = {stage->actors.items[actor], cue};
    const cb_script *script = now.actor.script;
    if (now.actor.saved.stopped)
        return;
    cb_call call = {
        .role = cue->painting ? CB_AS_PAINTER : roles[script->kind],
        .milliseconds = cue->milliseconds ? cue->milliseconds : CB_CALLBACK_MILLISECONDS,
        .mod = script->mod,
        .file = script->file,
        .random = cue->painting ? &stage->paint_random : &stage->saved.random,
        .car = now.actor.saved.car.number,
        .actor = actor,
    };
    cb_random random = stage->saved.random;
    size_t events = stage->events.size;
    cb_undo_mark outer = call.role == CB_AS_PART ? cb_begin_part(stage) : (cb_undo_mark){0};
    bool good = call_unless_killed(stage, &now, &call);
    if (call.role == CB_AS_PART)
        cb_end_part(stage, outer, !good);
    if (good)
        return;
    stage->saved.random = random;
    stage->events.size = events;
    if (cue->painting && script->kind != CB_MODE)
        stage->actors.items[actor].unseen = true;
    else
        stop(stage, &stage->actors.items[actor]);
}

void cb_lua_push_actions(lua_State *L, const char *owner, int player)
{
    lua_createtable(L, 0, 8);
    CB_EACH(action, cb_lua_stage(L)->actions) {
        if (action->player == player && !action->of_part && strcmp(action->owner, owner) == 0) {
            lua_pushnumber(L, action->value);
            lua_setfield(L, -2, action->name);
        }
    }
}
