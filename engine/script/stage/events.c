// Events: queued as packed data, and delivered after the physics step. Each listener gets its own
// copy. One emitted during delivery, or by the mode's tick, waits for the next step.
#include "script/api/api.h"
#include "script/data/pack.h"
#include "script/stage/private.h"

#include <string.h>

// Each is stored as its name with a NUL, the size of its data, and the data.
void cb_lua_queue_event(lua_State *L, int name, int data)
{
    enum { MOST_WAITING_BYTES = 64 << 20 };
    cb_stage *stage = cb_lua_stage(L);
    stage->scratch.size = 0;
    cb_lua_pack(L, data, "data", &stage->scratch);
    if (stage->events.size + stage->scratch.size > MOST_WAITING_BYTES)
        luaL_error(L, "more than %d MB of events in one tick", MOST_WAITING_BYTES >> 20);
    uint64_t size = stage->scratch.size;
    cb_bytes_print(&stage->events, "%s%c", lua_tostring(L, name), '\0');
    CB_WRITE(&stage->events, size);
    cb_bytes_write(&stage->events, stage->scratch.data, size);
}

void cb_lua_push_event_data(lua_State *L, const cb_actor *actor, const void *data)
{
    (void)actor;
    cb_reader reader = *(const cb_reader *)data;
    cb_lua_unpack(L, &reader);
}

// The handles are taken before any listener runs, because one may remove a car.
typedef struct {
    cb_impact impact;
    cb_handle car, other;
} crash;

static void push_crash(lua_State *L, const cb_actor *actor, const void *data)
{
    const crash *c = data;
    bool swapped = c->impact.kind == CB_COLLISION && c->other.kind &&
                   actor->saved.car.number == c->other.number;
    lua_createtable(L, 0, 6);
    cb_lua_push_handle(L, swapped ? c->other : c->car);
    lua_setfield(L, -2, "car");
    if (c->other.kind) {
        cb_lua_push_handle(L, swapped ? c->car : c->other);
        lua_setfield(L, -2, "other");
    }
    cb_lua_set_number(L, "x", c->impact.position.x);
    cb_lua_set_number(L, "y", c->impact.position.y);
    cb_lua_set_number(L, "z", c->impact.z);
    cb_lua_set_number(L, "speed", c->impact.speed);
    cb_lua_set_number(L, "impulse", c->impact.impulse);
}

static cb_handle handle_for(cb_world *world, cb_vehicle_id id)
{
    const cb_vehicle *vehicle = cb_world_find(world, id);
    return vehicle ? cb_handle_of(vehicle) : (cb_handle){0};
}

// The mode hears of every one, and a driver or part of its own car's.
static void deliver_impacts(cb_stage *stage, int actor_count)
{
    static const char *const names[] = {
        [CB_COLLISION] = "collision", [CB_LANDING] = "landing", [CB_SPLASH] = "splash"};
    cb_world *world = stage->setting.world;
    int count = 0;
    const cb_impact *impacts = cb_world_impacts(world, &count);
    stage->delivering.size = 0;
    for (int i = 0; i < count; i++) {
        crash c = {impacts[i], handle_for(world, impacts[i].vehicle),
                   handle_for(world, impacts[i].other)};
        CB_WRITE(&stage->delivering, c);
    }
    for (int i = 0; i < actor_count; i++) {
        uint32_t own = stage->actors.items[i].saved.car.number;
        cb_reader in = cb_reader_of(&stage->delivering);
        while (stage->actors.items[i].script->listens && in.left > 0) {
            crash c;
            CB_READ(&in, c);
            if (own == 0 || own == c.car.number ||
                (own == c.other.number && c.impact.kind == CB_COLLISION))
                cb_perform(stage, i,
                           &(cb_cue){names[c.impact.kind], true, .push_arguments = push_crash,
                                     .data = &c});
        }
    }
}

void cb_deliver_events(cb_stage *stage)
{
    int actor_count = stage->actors.count;
    size_t waiting = stage->events.size;
    deliver_impacts(stage, actor_count);
    if (waiting == 0)
        return;

    stage->delivering.size = 0;
    cb_bytes_write(&stage->delivering, stage->events.data, waiting);
    stage->events.size -= waiting;
    memmove(stage->events.data, stage->events.data + waiting, stage->events.size);
    for (cb_reader in = cb_reader_of(&stage->delivering); in.left > 0;) {
        const char *name = cb_reader_take(&in, strlen(in.data) + 1);
        uint64_t size = 0;
        CB_READ(&in, size);
        cb_reader data = {cb_reader_take(&in, size), size, false};
        for (int i = 0; i < actor_count; i++) {
            if (stage->actors.items[i].script->listens)
                cb_perform(
                    stage, i,
                    &(cb_cue){name, true, .push_arguments = cb_lua_push_event_data, .data = &data});
        }
    }
}
