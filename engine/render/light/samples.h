// The places in two rows of a frame where lamplight is worked out: one for each square of four
// pixels that are about as high as each other, and one for each of the other pixels. For the files
// of this folder alone. A zeroed set is ready, and owns its lists until cb_samples_free.
#pragma once

#include "render/frame.h"

enum { CB_BRIGHTEST = 255 }; // the most light in one channel

// Every upright face that shows has a southward side, so it is lit as the air just south of it is.
#define CB_BEFORE_A_FACE 0.45F
// Metres that a point is south of the ground behind it, for each unit of its height.
#define CB_LEAN ((float)(CB_VIEW_COSINE / CB_VIEW_SINE / CB_HEIGHTS_PER_METRE))

typedef struct {
    cb_pixel corner; // of the first square, in the plane: the squares stay put as the view moves
    int squares;
    CB_ARRAY(int) firsts;  // the first sample of each square, and then the count
    CB_ARRAY(float) x;     // pixels right of the corner
    CB_ARRAY(float) south; // metres from the ground at the corner
    CB_ARRAY(int) heights;
    CB_ARRAY(uint32_t) red_blue, green; // the light so far, in 16 bits each as in a colour
    CB_ARRAY(cb_colour) rows[2];        // from the corner
} cb_samples;

// `y` is the first row in the frame, which may be -1.
void cb_take_samples(cb_samples *samples, const cb_frame *frame, int y);
// Gives each pixel of `rows` the light of its sample.
void cb_spread_samples(cb_samples *samples);
void cb_samples_free(cb_samples *samples);
