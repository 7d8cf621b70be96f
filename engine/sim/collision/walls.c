#include "sim/collision/walls.h"

#include "sim/collision/discs.h"
#include "sim/collision/rays.h"
#include "sim/map/relief.h"

static const double WALL_FRICTION = 0.25;
static const double STRAIGHT = 1e-9; // the sine of a bend too slight to count

// The way that the wall goes on from the end of this piece that a normal leans toward.
static cb_vec onward_from(const cb_wall *wall, cb_vec normal)
{
    return cb_dot(normal, wall->direction) > 0 ? wall->after : cb_scale(wall->before, -1);
}

// A wall piece's end is an edge only where the wall stops or bends away. Anywhere else a hit on it
// would be a hit on nothing, so the contact is dropped for the neighbour's, or moved to the side.
static bool admit_face(const cb_wall *wall, const cb_box *piece, const cb_box *box, cb_face *face)
{
    if (face->on_first && face->on_side)
        return true;
    double end = cb_dot(face->normal, wall->direction) > 0 ? 1 : -1;
    cb_vec onward = onward_from(wall, face->normal);
    if (cb_dot(face->normal, onward) <= 0)
        return true;

    *face = cb_side_face(piece, box);
    cb_vec corner = cb_along(wall->centre, wall->direction, end * wall->half_length);
    double side = end * cb_cross(wall->direction, face->normal);
    return cb_dot(onward, face->normal) > -STRAIGHT &&
           side * cb_cross(onward, cb_sub(box->centre, corner)) > 0;
}

static cb_meeting meet_wall(const cb_wall *wall, const cb_mover *mover, double margin)
{
    cb_box piece = cb_wall_box(wall);
    cb_vec sweep = mover->shift.linear;
    cb_meeting met = {0};
    cb_face face;
    if (mover->box.round) {
        met.count = cb_round_touch(&piece, &mover->box, sweep, margin, &met.normal, met.touches) &&
                    (fabs(cb_dot(met.normal, wall->direction)) < STRAIGHT ||
                     cb_dot(met.normal, onward_from(wall, met.normal)) <= 0);
    } else if (cb_meeting_face(&piece, &mover->box, sweep, margin, &face) &&
               admit_face(wall, &piece, &mover->box, &face)) {
        met.normal = face.normal;
        met.count = cb_touch_points(&piece, &mover->box, sweep, face, met.touches);
    }
    return met;
}

// What a wheel can climb is ground, and anything higher is wall. An edge is measured from the
// ground before it too: the nose may be over a ramp that the wheels have yet to reach.
static bool is_in_the_way(const cb_terrain *terrain, const cb_wall *wall, const cb_mover *mover,
                          cb_vec point)
{
    double top = cb_wall_top_at(wall, point);
    double underside = cb_underside_at(mover, point);
    double overhead = underside + mover->height;
    if (wall->kind == CB_BANK && mover->keeled && mover->z <= mover->step)
        return cb_foot_of_wall(terrain, wall, point, overhead) < 0 &&
               cb_summit_at(terrain, cb_along(point, cb_left(wall->direction), CB_SKIN),
                            -INFINITY) >= 0;
    if (top <= underside + mover->step || top - wall->depth >= overhead)
        return false;
    if (wall->kind == CB_BANK &&
        cb_summit_at(terrain, cb_along(point, cb_left(wall->direction), CB_SKIN), -INFINITY) <=
            underside + mover->step)
        return false;
    return wall->kind == CB_FREE_WALL ||
           top > cb_foot_of_wall(terrain, wall, point, overhead) + mover->step;
}

// Where another platform carries on flush from an end of this edge, that end is no corner.
static cb_wall with_neighbours(const cb_terrain *terrain, cb_wall edge, const cb_mover *mover)
{
    static const double ASIDE = 0.01;
    for (int end = -1; end <= 1; end += 2) {
        cb_vec past = {end * (edge.half_length + ASIDE), ASIDE};
        cb_vec point = cb_add(edge.centre, cb_to_world(past, edge.direction));
        double underside = cb_underside_at(mover, point);
        if (cb_summit_at(terrain, point, underside + mover->height) > underside + mover->step)
            *(end < 0 ? &edge.before : &edge.after) = edge.direction;
    }
    return edge;
}

void cb_meet_walls(cb_rows *rows, const cb_mover *movers, int index, double shove,
                   const cb_terrain *terrain)
{
    const cb_mover *mover = &movers[index];
    double margin = CB_SKIN + cb_swing_of(mover) + shove;
    cb_vec path[] = {mover->position, cb_add(mover->position, mover->shift.linear)};
    cb_grid_search search =
        cb_terrain_find_walls(terrain, cb_bounds_of(path, 2, mover->radius + margin));
    cb_constraint row = {
        .first = CB_FIXED, .second = index, .bounce = mover->bounce, .friction = WALL_FRICTION};
    for (int i = 0; cb_grid_next(&search, &i);) {
        const cb_wall *wall = cb_terrain_wall(terrain, i);
        if (!cb_faces(wall, mover->box.centre))
            continue;
        cb_meeting met = meet_wall(wall, mover, margin);
        if (met.count > 0 && wall->kind == CB_EDGE &&
            fabs(cb_dot(met.normal, wall->direction)) > STRAIGHT) {
            cb_wall joined = with_neighbours(terrain, *wall, mover);
            met = meet_wall(&joined, mover, margin);
        }
        for (int k = 0; k < met.count; k++) {
            if (is_in_the_way(terrain, wall, mover, met.touches[k].on_first))
                cb_add_contact(rows, row, movers, met.normal, &met.touches[k]);
        }
    }
}

void cb_keep_to_its_side(cb_mover *mover, const cb_terrain *terrain)
{
    double length = cb_length(mover->shift.linear);
    if (length == 0)
        return;
    double clearance = cb_min(mover->box.half_width, mover->box.half_length) / 2;
    cb_ray ray = {mover->box.centre, cb_unit(mover->shift.linear), length + clearance,
                  mover->keeled && mover->z <= 0 ? -CB_SKIN : mover->z + mover->step};
    cb_vec normal;
    if (!cb_ray_hits_walls(terrain, &ray, &normal) || ray.range == 0)
        return;
    mover->shift.linear = cb_scale(ray.direction, cb_max(ray.range - clearance, 0));
    double inward = cb_min(cb_dot(mover->velocity.linear, normal), 0);
    mover->velocity.linear = cb_along(mover->velocity.linear, normal, -inward);
}
