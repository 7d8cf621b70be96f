// Timers: events that a script sends to itself. They are bytes, so a snapshot is a copy of them.
#include "script/data/pack.h"
#include "script/stage/private.h"

#include <string.h>

enum { MOST_BYTES = 64 << 20 };

// Its name follows, with a NUL, and then its packed data. It has no padding.
typedef struct {
    double due, period; // in ticks; a period of zero rings once
    int64_t owner;      // an actor's serial
    uint64_t size;      // of what follows
} timer;

static const char *next_timer(cb_reader *in, timer *found)
{
    CB_READ(in, *found);
    return in->failed ? NULL : cb_reader_take(in, found->size);
}

static void write_timer(cb_stage *stage, timer head, const char *rest)
{
    CB_WRITE(&stage->timers, head);
    cb_bytes_write(&stage->timers, rest, head.size);
    stage->next_timer = cb_min(stage->next_timer, head.due);
}

static cb_actor *actor_with(cb_stage *stage, int64_t serial)
{
    int low = 0;
    for (int high = stage->actors.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (stage->actors.items[middle].saved.serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    cb_actor *found = low < stage->actors.count ? &stage->actors.items[low] : NULL;
    return found && found->saved.serial == serial && !found->saved.stopped ? found : NULL;
}

static int64_t caller_of(lua_State *L)
{
    return cb_lua_stage(L)->actors.items[cb_lua_current_call(L)->actor].saved.serial;
}

void cb_lua_start_timer(lua_State *L, double seconds, bool repeats, int name, int data)
{
    cb_stage *stage = cb_lua_stage(L);
    stage->scratch.size = 0;
    cb_bytes_print(&stage->scratch, "%s%c", lua_tostring(L, name), '\0');
    cb_lua_pack(L, data, "data", &stage->scratch);
    if (stage->timers.size + stage->scratch.size > MOST_BYTES)
        luaL_error(L, "more than %d MB of timers", MOST_BYTES >> 20);
    double ticks = cb_max(seconds * CB_TICKS_PER_SECOND, 1);
    double now = (double)cb_world_tick(stage->setting.world);
    write_timer(stage, (timer){now + ticks, repeats ? ticks : 0, caller_of(L), stage->scratch.size},
                stage->scratch.data);
}

// Drops those of this owner and name, or with no name, those whose owner has stopped. Says whether
// there were any.
static bool drop_timers(cb_stage *stage, int64_t owner, const char *name)
{
    size_t kept = 0;
    timer head;
    cb_reader in = cb_reader_of(&stage->timers);
    for (const char *rest; (rest = next_timer(&in, &head));) {
        if (name ? head.owner == owner && strcmp(rest, name) == 0 : !actor_with(stage, head.owner))
            continue;
        memmove(stage->timers.data + kept, rest - sizeof head, sizeof head + head.size);
        kept += sizeof head + head.size;
    }
    bool any = kept < stage->timers.size;
    stage->timers.size = kept;
    return any;
}

bool cb_lua_cancel_timers(lua_State *L, const char *name)
{
    return drop_timers(cb_lua_stage(L), caller_of(L), name);
}

void cb_sweep_timers(cb_stage *stage)
{
    drop_timers(stage, 0, NULL);
}

// Moves the first that is due into `delivering`, so that one which rings may cancel a later one.
static bool take_due(cb_stage *stage, double now, timer *head)
{
    double earliest = INFINITY;
    cb_reader in = cb_reader_of(&stage->timers);
    for (const char *rest; (rest = next_timer(&in, head));) {
        earliest = cb_min(earliest, head->due);
        if (head->due > now)
            continue;
        stage->delivering.size = 0;
        cb_bytes_write(&stage->delivering, rest, head->size);
        char *start = stage->timers.data + (rest - stage->timers.data) - sizeof *head;
        if (head->period > 0) {
            timer again = *head;
            again.due += again.period;
            memcpy(start, &again, sizeof again);
        } else {
            memmove(start, in.data, in.left);
            stage->timers.size -= sizeof *head + head->size;
        }
        return true;
    }
    stage->next_timer = earliest;
    return false;
}

void cb_ring_timers(cb_stage *stage)
{
    static const double ROUNDING = 1e-6;
    double now = (double)cb_world_tick(stage->setting.world) + ROUNDING;
    for (timer head; stage->next_timer <= now && take_due(stage, now, &head);) {
        const cb_actor *owner = actor_with(stage, head.owner);
        const char *name = stage->delivering.data;
        cb_reader data = cb_reader_of(&stage->delivering);
        cb_reader_take(&data, strlen(name) + 1);
        if (owner)
            cb_perform(
                stage, (int)(owner - stage->actors.items),
                &(cb_cue){name, true, .push_arguments = cb_lua_push_event_data, .data = &data});
    }
}
