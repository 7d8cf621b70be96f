// A scene with something of everything: each handling model, two to four axles, trailers, decks,
// mud, ramps and a lake.
#pragma once

#include "arena.h"

arena medley_open(int count, cb_world_def def);

// Drives every vehicle at random. The controls depend only on the tick, so a restored world gets
// the same ones. Returns a hash of the impacts that there were, in their order.
uint64_t mill_about(cb_world *world, int ticks);
