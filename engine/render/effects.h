// What vehicles leave behind them: skid marks, smoke, dust, sparks and spray. These only
// read the world.
#pragma once

#include "render/ground.h"
#include "render/particles.h"
#include "sim/world.h"

// Everything in it is borrowed.
typedef struct {
    const cb_scenery *scenery;
    cb_ground *ground;
    cb_particles *particles;
} cb_effects;

// Where one vehicle's wheels were a tick ago. Zeroed, it has none.
typedef struct {
    cb_vec places[2 * CB_MOST_AXLES];
    bool known;
} cb_tracks;

// Both once a tick.
void cb_leave_tracks(const cb_effects *effects, cb_tracks *tracks, const cb_world *world,
                     const cb_vehicle *vehicle);
void cb_show_impact(const cb_effects *effects, const cb_impact *impact, double radius);
