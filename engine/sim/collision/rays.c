#include "sim/collision/rays.h"

#include "sim/collision/boxes.h"

// A long ray is searched a stretch at a time, nearest first, and stops at its first hit.
static const double STRETCH = 24;

static cb_bounds stretch_of(const cb_ray *ray, int stretch, double margin)
{
    cb_vec ends[] = {
        cb_along(ray->origin, ray->direction, stretch * STRETCH),
        cb_along(ray->origin, ray->direction, cb_min((stretch + 1) * STRETCH, ray->range)),
    };
    return cb_bounds_of(ends, 2, margin);
}

// Lengthened at each joint, or a ray could find the notch outside a bend, or slip between pieces.
static double mitre(const cb_wall *wall, cb_vec neighbour)
{
    static const double OVERLAP = 1e-6;
    return wall->half_thickness * fabs(cb_cross(wall->direction, neighbour)) +
           OVERLAP * cb_dot(neighbour, neighbour);
}

static cb_box mitred_box(const cb_wall *wall)
{
    double before = mitre(wall, wall->before);
    double after = mitre(wall, wall->after);
    cb_box box = cb_wall_box(wall);
    box.centre = cb_along(box.centre, box.forward, (after - before) / 2);
    box.half_length += (after + before) / 2;
    return box;
}

bool cb_ray_hits_walls(const cb_terrain *terrain, cb_ray *ray, cb_vec *normal)
{
    bool hit = false;
    for (int stretch = 0; stretch * STRETCH < ray->range; stretch++) {
        cb_grid_search search = cb_terrain_find_walls(terrain, stretch_of(ray, stretch, 0));
        for (int i = 0; cb_grid_next(&search, &i);) {
            const cb_wall *wall = cb_terrain_wall(terrain, i);
            cb_box box = mitred_box(wall);
            if (wall->height > ray->z &&
                cb_ray_hits_box(&box, ray->origin, ray->direction, &ray->range, normal))
                hit = true;
        }
    }
    return hit;
}

int cb_ray_hits_movers(const cb_crowd *crowd, const cb_mover *movers, int ignored, cb_ray *ray,
                       cb_vec *normal)
{
    int hit = -1;
    for (int stretch = 0; stretch * STRETCH < ray->range; stretch++) {
        cb_crowd_search search =
            cb_crowd_find(crowd, stretch_of(ray, stretch, crowd->largest_radius));
        for (int i = 0; cb_crowd_next(&search, &i);) {
            if (i != ignored && movers[i].height > ray->z &&
                cb_ray_hits_box(&movers[i].box, ray->origin, ray->direction, &ray->range, normal))
                hit = i;
        }
    }
    return hit;
}
