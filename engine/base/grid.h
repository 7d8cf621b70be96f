// A uniform grid over things that never move, so that finding those near a place costs the same
// on any size of map.
//
// The grid copies the bounds it is given and answers with indices into that list. It never
// changes once made, and a search allocates nothing.
#pragma once

#include "base/vec.h"

typedef struct cb_grid cb_grid;

typedef struct {
    const cb_grid *grid;
    cb_bounds area;
    int first_column, first_row, last_column, last_row;
    int column, row;
    int next, end;
} cb_grid_search;

// Cells are made larger than `cell_size` if the grid would otherwise be huge.
cb_grid *cb_grid_create(const cb_bounds *items, int count, double cell_size);
void cb_grid_destroy(cb_grid *grid);

cb_grid_search cb_grid_find(const cb_grid *grid, cb_bounds area);

// Gives each item that touches the area once, in a repeatable order. For an area that is a single
// point, later items come first.
bool cb_grid_next(cb_grid_search *search, int *item);
