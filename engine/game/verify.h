// Proves that a run repeats: keeps snapshots as it goes, then restores each and checks that
// simulating again reaches the next one, byte for byte.
//
// A zeroed verifier is ready. It keeps a bounded number of snapshots, further apart as the run
// grows.
#pragma once

#include "game/run.h"

typedef struct {
    CB_ARRAY(cb_snapshot) snapshots;
    int doublings; // of the gap between them
} cb_verifier;

// Call before each tick.
void cb_verifier_watch(cb_verifier *verifier, cb_run *run);

// Leaves the run as it found it. On a difference, the error names the first script whose state
// differs, if one does.
bool cb_verifier_check(cb_verifier *verifier, cb_run *run, cb_error *error);

void cb_verifier_free(cb_verifier *verifier);
