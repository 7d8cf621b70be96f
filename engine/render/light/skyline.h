// A plan of how high things stand, in small squares, for lamps to cast shadows by.
//
// A zeroed skyline is ready. It owns its squares until cb_skyline_free.
#pragma once

#include "render/scenery.h"

#define CB_SKYLINE_STEP 0.25 // metres

typedef struct {
    cb_rect area; // in squares, with y running north
    CB_ARRAY(cb_height) tops;
    CB_ARRAY(cb_height) fixed; // the same, with only the scenery
} cb_skyline;

// Starts afresh, with the walls, platforms and props in that part of the world, and a little more.
// Free it when the scenery changes.
void cb_skyline_survey(cb_skyline *skyline, const cb_scenery *scenery, cb_bounds ground);
void cb_skyline_add(cb_skyline *skyline, const cb_model *model, cb_vec at, double z,
                    double heading);
void cb_skyline_free(cb_skyline *skyline);
