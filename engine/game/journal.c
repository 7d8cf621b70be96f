#include "game/journal.h"

void cb_journal_free(cb_journal *journal)
{
    free(journal->changes.items);
    free(journal->kills.items);
}

static void replay(const cb_journal *journal, int64_t tick, cb_action *actions)
{
    const cb_action_change *changes = journal->changes.items;
    int low = 0;
    for (int high = journal->changes.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (changes[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < journal->changes.count && changes[low].tick == tick; low++)
        actions[changes[low].action].value = changes[low].value;
}

// Of several bindings, the one pressed furthest.
static float read_action(const cb_action *action, const cb_controller *controller)
{
    float strongest = 0;
    CB_EACH(binding, action->bindings->children) {
        float value = controller->read(controller->context, action->player, cb_as_string(binding));
        strongest = fabsf(value) > fabsf(strongest) ? value : strongest;
    }
    return strongest;
}

void cb_journal_play(cb_journal *journal, int64_t tick, cb_action *actions, int count,
                     const cb_controller *controller)
{
    if (tick < journal->ticks) {
        replay(journal, tick, actions);
        return;
    }
    journal->ticks = tick + 1;
    for (int i = 0; i < count; i++) {
        float value = controller ? read_action(&actions[i], controller) : 0;
        if (value != actions[i].value)
            CB_PUSH(journal->changes, (cb_action_change){tick, i, value});
        actions[i].value = value;
    }
}

static bool was_killed(void *context, int64_t call)
{
    const cb_journal *journal = context;
    CB_EACH(kill, journal->kills) {
        if (*kill == call)
            return true;
    }
    return false;
}

static void note_kill(void *context, int64_t call)
{
    cb_journal *journal = context;
    CB_PUSH(journal->kills, call);
}

cb_kill_log cb_journal_kills(cb_journal *journal)
{
    return (cb_kill_log){journal, was_killed, note_kill};
}
