// Keeps movers out of each other and out of the walls for one tick.
#pragma once

#include "sim/collision/crowd.h"
#include "sim/collision/solver.h"
#include "sim/map/terrain.h"

// Zeroed to begin with. Its owner frees the items.
typedef CB_ARRAY(cb_constraint) cb_contacts;

// Adds a row for each contact to those that are already there, corrects each mover's shift and
// velocity, and leaves the rows solved. Those of one pair of movers (or of one mover and the walls)
// lie side by side. The crowd must be up to date.
void cb_collide(cb_contacts *contacts, cb_mover *movers, int count, const cb_crowd *crowd,
                const cb_terrain *terrain);
