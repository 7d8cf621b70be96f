#include "game/verify.h"

#include <inttypes.h>
#include <string.h>

// The gap is odd, so that snapshots do not always fall on the same beat of a script's rate.
enum { FIRST_GAP = 7, MOST_SNAPSHOTS = 128, MOST_BYTES = 256 << 20 };

static void take(cb_verifier *verifier, cb_run *run)
{
    cb_snapshot snapshot = {0};
    cb_run_save(run, &snapshot);
    CB_PUSH(verifier->snapshots, snapshot);
}

static void thin_out(cb_verifier *verifier)
{
    cb_snapshot *all = verifier->snapshots.items;
    int count = verifier->snapshots.count;
    for (int i = 1; i < count; i++) {
        if (i % 2)
            cb_snapshot_free(&all[i]);
        else
            all[i / 2] = all[i];
    }
    verifier->snapshots.count = (count + 1) / 2;
    verifier->doublings++;
}

void cb_verifier_watch(cb_verifier *verifier, cb_run *run)
{
    if (cb_run_ticks(run) % ((int64_t)FIRST_GAP << verifier->doublings) != 0)
        return;
    take(verifier, run);
    int count = verifier->snapshots.count;
    size_t bytes = (size_t)count * verifier->snapshots.items[count - 1].bytes.size;
    if (count > MOST_SNAPSHOTS || (count > 2 && bytes > MOST_BYTES))
        thin_out(verifier);
}

static bool same_bytes(const cb_snapshot *a, cb_script_span in_a, const cb_snapshot *b,
                       cb_script_span in_b)
{
    return in_a.end - in_a.start == in_b.end - in_b.start &&
           memcmp(a->bytes.data + in_a.start, b->bytes.data + in_b.start, in_a.end - in_a.start) ==
               0;
}

static bool compare(const cb_snapshot *first, const cb_snapshot *again, int64_t from,
                    cb_error *error)
{
    if (same_bytes(first, (cb_script_span){.end = first->bytes.size}, again,
                   (cb_script_span){.end = again->bytes.size}))
        return true;
    cb_fail(error,
            "the run does not repeat: restored at tick %" PRId64 ", it differs by tick %" PRId64
            ". Does a script keep something outside its `state`?",
            from, first->tick);
    for (int i = 0; i < cb_mini(first->scripts.count, again->scripts.count); i++) {
        cb_script_span span = first->scripts.items[i];
        if (!same_bytes(first, span, again, again->scripts.items[i])) {
            cb_error_locate(error, span.mod, span.file, 0);
            break;
        }
    }
    return false;
}

bool cb_verifier_check(cb_verifier *verifier, cb_run *run, cb_error *error)
{
    take(verifier, run);
    const cb_snapshot *all = verifier->snapshots.items;
    int last = verifier->snapshots.count - 1;
    cb_snapshot again = {0};
    bool good = true;
    for (int i = 0; good && i < last; i++) {
        good = cb_run_restore(run, &all[i], error);
        for (int64_t tick = all[i].tick; good && tick < all[i + 1].tick; tick++)
            cb_run_tick(run, NULL);
        cb_run_save(run, &again);
        good = good && compare(&all[i + 1], &again, all[i].tick, error);
    }
    cb_snapshot_free(&again);
    cb_error unrestored;
    return cb_run_restore(run, &all[last], good ? error : &unrestored) && good;
}

void cb_verifier_free(cb_verifier *verifier)
{
    CB_EACH(snapshot, verifier->snapshots)
        cb_snapshot_free(snapshot);
    free(verifier->snapshots.items);
}
