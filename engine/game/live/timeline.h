// The snapshots that a run can be rewound to: close together over the last minute, and further
// apart before that, under a cap on their memory. A zeroed timeline is empty, and owns them until
// it is freed.
#pragma once

#include "game/run.h"

typedef struct {
    CB_ARRAY(cb_snapshot) snapshots; // by tick
    int64_t pinned;                  // the tick of one that is never thinned out
} cb_timeline;

void cb_timeline_free(cb_timeline *timeline);

// Whether it is time for another, at a tick beyond its last.
bool cb_timeline_wants(const cb_timeline *timeline, int64_t tick);
// Keeps a copy, unless it is flawed, in place of all from its tick on.
void cb_timeline_add(cb_timeline *timeline, const cb_snapshot *snapshot);
// Drops those after this tick.
void cb_timeline_cut(cb_timeline *timeline, int64_t tick);

// The last that is not after this tick, else the first; NULL if there are none.
const cb_snapshot *cb_timeline_find(const cb_timeline *timeline, int64_t tick);
