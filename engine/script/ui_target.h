// Where a script's `ui` draws, for the length of one call. Everything in it is borrowed.
#pragma once

#include "render/font.h"
#include "render/renderer.h"

struct cb_stage;

typedef struct {
    cb_canvas *canvas;
    cb_font *font;
    int player;
    double seconds; // for animation

    // The run on show. Both are NULL if there is none.
    struct cb_stage *stage;
    cb_renderer *renderer;
    cb_pixel origin; // of the canvas, in the plane
    double share;    // of the way through the last tick
} cb_ui_target;
