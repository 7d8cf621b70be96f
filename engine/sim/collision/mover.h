// A body as collision sees it. Movers are derived from the world's state each tick, and are no
// part of a snapshot.
#pragma once

#include "base/vec.h"

typedef struct {
    cb_vec centre, forward;
    double half_length, half_width;
} cb_box;

// A movement, or the rate of one.
typedef struct {
    cb_vec linear;
    double angular;
} cb_twist;

typedef struct {
    cb_vec position; // the centre of mass at the start of the tick
    cb_box box;
    double radius; // about `position`, holding the whole box
    double height;
    double per_mass, per_inertia, bounce;
    cb_twist shift;    // over this tick
    cb_twist velocity; // at its end
    double shove;      // how far a neighbour might push it this tick
} cb_mover;

// The motion of the point at `arm` from the centre of mass.
static inline cb_vec cb_twist_at(cb_twist twist, cb_vec arm)
{
    return cb_along(twist.linear, cb_left(arm), twist.angular);
}
