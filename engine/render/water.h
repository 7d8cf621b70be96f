// How water looks: its colour, which is painted once, and its waves, which are drawn each frame.
#pragma once

#include "render/frame.h"

// Over ground of the colour `bed`.
cb_colour cb_water_colour(cb_colour bed, double depth, bool at_bank, cb_pixel at);

// On one square of ground. `strengths` has a value for each of its pixels; zero is still or dry.
void cb_draw_waves(cb_frame *frame, cb_pixel origin, const uint8_t *strengths, double seconds);
