// A run as its players see it: a camera and a viewport each, with the mode's own drawing on top.
// It needs no display, and never changes the run. It borrows the run and the font.
#pragma once

#include "game/run.h"

typedef struct cb_view cb_view;

// The size of a screenshot, and about the size that a window's picture is kept to.
enum { CB_VIEW_WIDTH = 960, CB_VIEW_HEIGHT = 540 };

cb_view *cb_view_create(const cb_run *run, cb_font *font);
void cb_view_destroy(cb_view *view);

// Once after each tick.
void cb_view_observe(cb_view *view);

// `share` is how far through the last tick. Without `hud`, the mode's draw is not called.
void cb_view_draw(cb_view *view, cb_canvas *canvas, double share, bool hud);

// For drawing over the whole picture with this run's vehicles to hand.
cb_ui_target cb_view_target(const cb_view *view, cb_canvas *canvas);
