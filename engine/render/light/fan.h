// A wedge of one lamp's light, of a quarter turn at most. For the files of this folder alone.
//
// It is worked out once as a table, with a column for each ray and a row for each step along the
// wedge's axis, so a pixel finds its cell by one division.
#pragma once

#include "render/light/lighting.h"

// Light is counted in these parts of daylight.
enum { CB_DAYLIGHT = 128 };

struct cb_fan_cell {
    cb_height shadow; // what is lower is not lit
    uint16_t light;   // of 256
};

struct cb_fan {
    cb_vec apex, forward;
    double z, tangent;   // of half its angle
    double start, reach; // metres from the apex: a wide lamp's lies behind it
    double from, to;     // its share of the beam, whose soft edges are at -1 and 1
    uint16_t light[4];   // at its brightest, for each byte of a pixel

    int columns, rows, first_cell;
};

cb_bounds cb_fan_bounds(const cb_fan *fan);
void cb_fan_trace(const cb_fan *fan, const cb_skyline *skyline, cb_fan_cell *cells);
// Adds its light to `sums`, which has four for each pixel of that row of the frame.
void cb_fan_shine(const cb_fan *fan, const cb_fan_cell *cells, const cb_frame *frame, int y,
                  uint16_t *sums);
