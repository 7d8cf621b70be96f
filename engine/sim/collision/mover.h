// A body as collision sees it. Movers are derived from the world's state each tick, and are no
// part of a snapshot.
#pragma once

#include "base/vec.h"

#include <stdint.h>

typedef struct {
    cb_vec centre, forward;
    double half_length, half_width;
    bool round; // the circle inside it, which is square
} cb_box;

// A movement, or the rate of one.
typedef struct {
    cb_vec linear;
    double angular;
} cb_twist;

typedef struct {
    cb_vec position; // the centre of mass at the start of the tick
    cb_box box;
    double radius;    // about `position`, holding the whole box
    double z, height; // of its underside at `position`, and from there to its top
    cb_vec slope;     // of that underside
    double step;      // the highest that it mounts
    double per_mass, per_inertia, bounce;
    double give;       // scales those two against another body
    uint32_t deck;     // it meets only what is on the same one; zero is the ground, with its walls
    bool ghost;        // it meets only walls
    int coupled;       // the mover that it never meets because it is hitched over it, or -1
    bool keeled;       // it cannot leave the water
    cb_twist shift;    // over this tick
    cb_twist velocity; // at its end
    double shove;      // how far a neighbour or a joint might move it this tick
} cb_mover;

// The motion of the point at `arm` from the centre of mass.
static inline cb_vec cb_twist_at(cb_twist twist, cb_vec arm)
{
    return cb_along(twist.linear, cb_left(arm), twist.angular);
}

static inline double cb_underside_at(const cb_mover *mover, cb_vec point)
{
    return mover->z + cb_dot(mover->slope, cb_sub(point, mover->position));
}
