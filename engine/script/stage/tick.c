// The scripts' share of a tick: inputs and drivers before the physics, events and the mode after.
#include "script/stage/private.h"

#include <string.h>

// Of full travel. Less than this may be a stick's drift, and does not count as a touch.
static const float TOUCH = 0.3F;

static bool is_touched(const cb_stage *stage, const cb_actor *input)
{
    CB_EACH(action, stage->actions) {
        if (fabsf(action->value) > TOUCH && action->player == (int)input->saved.player &&
            strcmp(action->owner, input->script->id) == 0)
            return true;
    }
    return false;
}

// A player has several mappings, such as keys and a pad. The one in use keeps the car until they
// let go of it and touch another.
static void choose_input(cb_stage *stage, cb_actor *idle)
{
    cb_actor *current = NULL;
    CB_EACH(actor, stage->actors) {
        if (actor->saved.in_use && !actor->saved.stopped &&
            actor->saved.car.number == idle->saved.car.number)
            current = actor;
    }
    if (current && is_touched(stage, current))
        return;
    if (current)
        current->saved.in_use = false;
    idle->saved.in_use = true;
}

static void push_seconds(lua_State *L, const cb_actor *actor, const void *seconds)
{
    (void)actor;
    lua_pushnumber(L, *(const double *)seconds);
}

static void push_actions(lua_State *L, const cb_actor *actor, const void *data)
{
    (void)data;
    cb_lua_push_actions(L, actor->script->id, (int)actor->saved.player);
    lua_pushnumber(L, CB_TICK_SECONDS);
}

// Cars are staggered by their numbers, so that slow drivers do not all think on the same tick.
static bool is_due(const cb_actor *driver, int64_t tick)
{
    double beat = (double)(tick + driver->saved.car.number);
    double rate = driver->script->rate;
    return floor(beat * rate / CB_TICKS_PER_SECOND) >
           floor((beat - 1) * rate / CB_TICKS_PER_SECOND);
}

void cb_stage_before_step(cb_stage *stage)
{
    CB_EACH(actor, stage->actors) {
        if (actor->script->kind == CB_INPUT && !actor->saved.in_use && is_touched(stage, actor))
            choose_input(stage, actor);
    }
    int64_t tick = cb_world_tick(stage->setting.world);
    for (int i = 0; i < stage->actors.count; i++) {
        cb_actor *actor = &stage->actors.items[i];
        if (actor->saved.in_use) {
            cb_perform(stage, i,
                       &(cb_cue){"apply", .without_world = true, .push_arguments = push_actions});
        } else if (actor->script->kind == CB_DRIVER && is_due(actor, tick)) {
            int64_t last = actor->saved.last_call;
            double seconds =
                last < 0 ? 1 / actor->script->rate : (double)(tick - last) / CB_TICKS_PER_SECOND;
            actor->saved.last_call = tick;
            cb_perform(stage, i,
                       &(cb_cue){"drive", .push_arguments = push_seconds, .data = &seconds});
        }
    }
}

void cb_stage_after_step(cb_stage *stage)
{
    static const double SECONDS = CB_TICK_SECONDS;
    cb_deliver_events(stage);
    if (stage->saved.progress == CB_RUNNING)
        cb_perform(stage, 0, &(cb_cue){"tick", .push_arguments = push_seconds, .data = &SECONDS});
    cb_sweep_actors(stage, false);
}
