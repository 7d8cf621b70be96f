// Threads, as seen by code that has none of its own and is lent some.
#pragma once

typedef void cb_task(void *context, int part);

// Zeroed, there are none.
typedef struct {
    void *self;
    void (*share)(void *self, cb_task *task, void *context, int parts);
} cb_workers;

// Calls the task once for each part, and returns when all are done. Parts run in any order and at
// the same time, so none may write what another reads.
static inline void cb_share_out(cb_workers workers, cb_task *task, void *context, int parts)
{
    enum { WORTH_SHARING = 8 };
    if (workers.share && parts >= WORTH_SHARING) {
        workers.share(workers.self, task, context, parts);
        return;
    }
    for (int part = 0; part < parts; part++)
        task(context, part);
}
