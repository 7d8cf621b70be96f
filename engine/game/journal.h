// All that came into a run from outside, by tick: changes in the players' actions, and the calls
// that the watchdog killed. A snapshot and the journal together give any later tick.
//
// A zeroed journal is empty. It owns its lists until cb_journal_free.
#pragma once

#include "script/stage.h"

typedef struct {
    int64_t tick;
    int action; // its place in the stage's list
    float value;
} cb_action_change;

typedef struct {
    int64_t ticks; // how many it covers
    CB_ARRAY(cb_action_change) changes;
    CB_ARRAY(int64_t) kills;
} cb_journal;

// Gives the value of a binding such as "key:Up" for a player, from 1.
typedef struct {
    void *context;
    float (*read)(void *context, int player, const char *binding);
} cb_controller;

void cb_journal_free(cb_journal *journal);

// Brings the actions up to this tick: from the journal if it covers it, else from the controller,
// which it then records. With no controller, nothing is pressed.
void cb_journal_play(cb_journal *journal, int64_t tick, cb_action *actions, int count,
                     const cb_controller *controller);

cb_kill_log cb_journal_kills(cb_journal *journal);
