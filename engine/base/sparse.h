// Numbers the cells of a wide raster that is mostly empty.
//
// Cells are in square tiles, and all the unclaimed tiles share the first one's numbers, so a long
// road across a wide map can have cells as fine as a short one. The caller keeps the cells
// themselves, and frees `tiles`. Nothing fails, and no place is checked.
//
// `side` is the cells along a tile, the same in every call. It is passed each time so that it is a
// constant, and the divisions are shifts.
#pragma once

#include "base/memory.h"

typedef struct {
    int *tiles; // the first cell of each; zero if it is unclaimed
    unsigned tile_columns;
    int cell_count;
} cb_sparse;

// For columns and rows from zero up to and including these.
static inline cb_sparse cb_sparse_of(unsigned side, unsigned last_column, unsigned last_row)
{
    unsigned across = last_column / side + 1;
    unsigned down = last_row / side + 1;
    return (cb_sparse){cb_alloc((size_t)across * down, sizeof(int)), across, (int)(side * side)};
}

static inline int *cb_sparse_tile(const cb_sparse *sparse, unsigned side, unsigned column,
                                  unsigned row)
{
    return &sparse->tiles[row / side * sparse->tile_columns + column / side];
}

// Gives the tile that holds this cell numbers of its own, unless it has them.
static inline void cb_sparse_claim(cb_sparse *sparse, unsigned side, unsigned column, unsigned row)
{
    int *tile = cb_sparse_tile(sparse, side, column, row);
    if (*tile == 0) {
        *tile = sparse->cell_count;
        sparse->cell_count += (int)(side * side);
    }
}

static inline size_t cb_sparse_cell(const cb_sparse *sparse, unsigned side, unsigned column,
                                    unsigned row)
{
    return (size_t)*cb_sparse_tile(sparse, side, column, row) + (row % side * side + column % side);
}
