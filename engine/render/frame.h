// Puts sprites together into a picture: the nearest pixel wins, and shadows fall on what is below.
//
// A zeroed frame is ready. It owns its depth and shadow buffers until cb_frame_free, and borrows
// the canvas from cb_frame_begin to the end of that picture.
#pragma once

#include "render/canvas.h"
#include "render/sprite.h"

typedef struct {
    cb_canvas *canvas;
    cb_pixel origin; // of the canvas, in the plane
    CB_ARRAY(cb_height) heights;
    CB_ARRAY(cb_height) shadows;
} cb_frame;

// Takes what is on the canvas as level ground.
void cb_frame_begin(cb_frame *frame, cb_canvas *canvas, cb_pixel origin);
void cb_frame_free(cb_frame *frame);

// The ground on which anything that shows in this frame, or shades it, must reach.
cb_bounds cb_frame_ground(const cb_frame *frame);

// A sprite that is not `towering` shades the ground only, which keeps it from shading itself.
void cb_frame_add(cb_frame *frame, const cb_sprite *sprite, cb_pixel at, bool towering);
// Once, after the last sprite.
void cb_frame_cast_shadows(cb_frame *frame);

// A round cloud at height z, hidden by what is nearer.
void cb_frame_add_puff(cb_frame *frame, cb_pixel at, double z, double radius, cb_colour colour);

// For menus: flat on the canvas with its shadow, each pixel `scale` wide.
void cb_draw_sprite(cb_canvas *canvas, const cb_sprite *sprite, cb_pixel at, int scale);
