// Where a circle will touch a box or another circle as it moves past. Pure geometry. Nothing is
// owned and nothing fails.
#pragma once

#include "sim/collision/boxes.h"

// One or both must be round. `sweep` is the second's movement relative to the first, and `margin`
// allows for turning and being pushed. The normal is from the first to the second. False if they
// stay apart.
bool cb_round_touch(const cb_box *first, const cb_box *second, cb_vec sweep, double margin,
                    cb_vec *normal, cb_touch *touch);
