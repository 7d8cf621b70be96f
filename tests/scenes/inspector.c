#include "inspector.h"

static const double TOUCHING = 0.03; // metres: Box2D keeps its boxes 0.015 apart

static double reach_along(const crowd_car *car, cb_vec half, cb_vec axis)
{
    cb_vec local = cb_to_local(axis, car->forward);
    return fabs(local.x) * half.x + fabs(local.y) * half.y;
}

// Below zero if they are apart.
static double overlap_of(const crowd_car *a, const crowd_car *b, cb_vec half)
{
    cb_vec axes[] = {a->forward, cb_left(a->forward), b->forward, cb_left(b->forward)};
    double least = INFINITY;
    for (int i = 0; i < CB_COUNT(axes); i++)
        least = cb_min(least, reach_along(a, half, axes[i]) + reach_along(b, half, axes[i]) -
                                  fabs(cb_dot(cb_sub(b->position, a->position), axes[i])));
    return least;
}

static void note(crowd_findings *found, double overlap)
{
    found->contacts += overlap > -TOUCHING;
    found->worst_overlap = cb_max(found->worst_overlap, overlap);
}

crowd_findings crowd_inspect(const crowd_car *cars, int count)
{
    cb_vehicle_def def = cb_default_vehicle_def();
    cb_vec half = {def.length / 2, def.width / 2};
    cb_bounds *bounds = cb_alloc((size_t)count, sizeof *bounds);
    for (int i = 0; i < count; i++)
        bounds[i] = cb_bounds_around(cars[i].position, cb_length(half) + TOUCHING);
    cb_grid *grid = cb_grid_create(bounds, count, 16);

    crowd_findings found = {0};
    for (int i = 0; i < count; i++) {
        const crowd_car *car = &cars[i];
        double out = cb_max(fabs(car->position.x) + reach_along(car, half, (cb_vec){1, 0}),
                            fabs(car->position.y) + reach_along(car, half, (cb_vec){0, 1}));
        note(&found, out - crowd_half_side(count));
        cb_grid_search search = cb_grid_find(grid, bounds[i]);
        for (int other = 0; cb_grid_next(&search, &other);) {
            if (other > i)
                note(&found, overlap_of(car, &cars[other], half));
        }
    }
    cb_grid_destroy(grid);
    free(bounds);
    return found;
}
