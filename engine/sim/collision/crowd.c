#include "sim/collision/crowd.h"

#include <string.h>

static const double CELLS_PER_METRE = 1.0 / 8;

static int cell_along(double metres)
{
    return cb_floor_int(metres * CELLS_PER_METRE);
}

static int wrapped_cell(const cb_crowd *crowd, int column, int row)
{
    return (row & (crowd->side - 1)) * crowd->side + (column & (crowd->side - 1));
}

static int *start_for(cb_crowd *crowd, cb_vec position)
{
    return &crowd->starts
                .items[wrapped_cell(crowd, cell_along(position.x), cell_along(position.y))];
}

void cb_crowd_fill(cb_crowd *crowd, const cb_circle *circles, int count)
{
    crowd->side = 1;
    while (crowd->side * crowd->side < 2 * count)
        crowd->side *= 2;
    int cells = crowd->side * crowd->side;
    CB_RESIZE(crowd->starts, cells + 1);
    CB_RESIZE(crowd->entries, count);
    memset(crowd->starts.items, 0, (size_t)(cells + 1) * sizeof(int));

    crowd->largest_radius = 0;
    for (int i = 0; i < count; i++) {
        ++*start_for(crowd, circles[i].centre);
        crowd->largest_radius = cb_max(crowd->largest_radius, circles[i].radius);
    }
    for (int cell = 1; cell <= cells; cell++)
        crowd->starts.items[cell] += crowd->starts.items[cell - 1];
    for (int i = count - 1; i >= 0; i--)
        crowd->entries.items[--*start_for(crowd, circles[i].centre)] =
            (cb_crowd_entry){circles[i].centre, i};
}

void cb_crowd_free(cb_crowd *crowd)
{
    free(crowd->starts.items);
    free(crowd->entries.items);
}

cb_crowd_search cb_crowd_find(const cb_crowd *crowd, cb_bounds area)
{
    int column = cell_along(area.min.x);
    int row = cell_along(area.min.y);
    return (cb_crowd_search){
        .crowd = crowd,
        .area = area,
        .first_column = column,
        .last_column = cb_mini(cell_along(area.max.x), column + crowd->side - 1),
        .last_row = cb_mini(cell_along(area.max.y), row + crowd->side - 1),
        .column = column,
        .row = row,
    };
}

bool cb_crowd_next(cb_crowd_search *search, int *mover)
{
    const cb_crowd *crowd = search->crowd;
    for (;;) {
        while (search->next < search->end) {
            const cb_crowd_entry *entry = &crowd->entries.items[search->next++];
            if (cb_bounds_touch(search->area, cb_bounds_around(entry->position, 0))) {
                *mover = entry->mover;
                return true;
            }
        }
        if (search->column > search->last_column) {
            search->column = search->first_column;
            search->row++;
        }
        if (search->row > search->last_row)
            return false;
        // A row's cells lie end to end, as far as where the grid wraps round.
        int cells =
            cb_mini(search->last_column, search->column | (crowd->side - 1)) + 1 - search->column;
        const int *start = &crowd->starts.items[wrapped_cell(crowd, search->column, search->row)];
        search->next = start[0];
        search->end = start[cells];
        search->column += cells;
    }
}
