// Pictures of a model in one pose: pixel art with a height for each pixel, and its shadow.
// Rectangles are in pixels from the model's origin. A sprite owns its pixels.
#pragma once

#include "render/model.h"

enum { CB_HEADINGS = 64, CB_STEER_POSES_EACH_WAY = 2 };
#define CB_HEADING_STEP (CB_TAU / CB_HEADINGS)
#define CB_TILT_STEP (1.5 * CB_DEGREE)
#define CB_STEER_STEP (14 * CB_DEGREE)

// In whole steps. It has no padding, because it is hashed and compared as bytes.
typedef struct {
    cb_colour paint;
    int16_t heading, pitch, roll, steer;
    int16_t frame; // from 0
    int16_t braking;
} cb_sprite_pose;

typedef struct {
    cb_rect rect;
    cb_colour *colours;
    cb_height *heights; // zero where there is nothing

    cb_rect shadow_rect;
    cb_height *shadow; // how high the thing is that shades each pixel of ground
} cb_sprite;

cb_sprite cb_make_sprite(const cb_model *model, cb_sprite_pose pose);
void cb_sprite_free(cb_sprite *sprite);

static inline int16_t cb_heading_step(double heading)
{
    return (int16_t)cb_wrapi(cb_round_int(cb_wrap_angle(heading) / CB_HEADING_STEP), CB_HEADINGS);
}
