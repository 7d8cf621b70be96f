#include "sim/collision/contacts.h"

#include "sim/collision/boxes.h"
#include "sim/collision/rays.h"

static const double SKIN = 0.02; // metres: anything this close gets a row
static const double BODY_FRICTION = 0.3;
static const double WALL_FRICTION = 0.25;
static const double STRAIGHT = 1e-9; // the sine of a bend too slight to count

static double swing_of(const cb_mover *mover)
{
    return fabs(mover->shift.angular) * mover->radius;
}

static double travel_of(const cb_mover *mover)
{
    return cb_length(mover->shift.linear) + swing_of(mover);
}

// `row` is filled in but for where it acts.
static bool add_rows(cb_contacts *contacts, cb_constraint row, const cb_mover *movers,
                     const cb_box *first_box, cb_vec sweep, cb_face face)
{
    cb_touch touches[2];
    const cb_mover *second = &movers[row.second];
    cb_vec first_centre = row.first == CB_FIXED ? first_box->centre : movers[row.first].position;
    int count = cb_touch_points(first_box, &second->box, sweep, face, touches);
    for (int i = 0; i < count; i++) {
        row.normal = face.normal;
        row.first_arm = cb_sub(touches[i].on_first, first_centre);
        row.second_arm = cb_sub(touches[i].on_second, second->position);
        row.gap = touches[i].gap;
        CB_PUSH(*contacts, row);
    }
    return count > 0;
}

static void meet_mover(cb_contacts *contacts, cb_mover *movers, int first, int second)
{
    cb_mover *a = &movers[first];
    cb_mover *b = &movers[second];
    cb_vec sweep = cb_sub(b->shift.linear, a->shift.linear);
    double margin = SKIN + swing_of(a) + swing_of(b);
    double reach = cb_length(sweep) + margin;
    cb_face face;
    if (cb_distance(a->position, b->position) > a->radius + b->radius + reach ||
        !cb_meeting_face(&a->box, &b->box, sweep, margin, &face))
        return;
    cb_constraint row = {.first = first,
                         .second = second,
                         .bounce = cb_max(a->bounce, b->bounce),
                         .friction = BODY_FRICTION};
    if (add_rows(contacts, row, movers, &a->box, sweep, face)) {
        a->shove = cb_max(a->shove, reach);
        b->shove = cb_max(b->shove, reach);
    }
}

// A wall piece's end is an edge only where the wall stops or bends away. Anywhere else a hit on it
// would be a hit on nothing, so the contact is dropped for the neighbour's, or moved to the side.
static bool admit_face(const cb_wall *wall, const cb_box *piece, const cb_box *box, cb_face *face)
{
    if (face->on_first && face->on_side)
        return true;
    double end = cb_dot(face->normal, wall->direction) > 0 ? 1 : -1;
    cb_vec onward = end > 0 ? wall->after : cb_scale(wall->before, -1);
    if (cb_dot(face->normal, onward) <= 0)
        return true;

    *face = cb_side_face(piece, box);
    cb_vec corner = cb_along(wall->centre, wall->direction, end * wall->half_length);
    double side = end * cb_cross(wall->direction, face->normal);
    return cb_dot(onward, face->normal) > -STRAIGHT &&
           side * cb_cross(onward, cb_sub(box->centre, corner)) > 0;
}

static void meet_walls(cb_contacts *contacts, const cb_mover *movers, int index,
                       const cb_terrain *terrain)
{
    const cb_mover *mover = &movers[index];
    double margin = SKIN + swing_of(mover) + mover->shove;
    cb_vec path[] = {mover->position, cb_add(mover->position, mover->shift.linear)};
    cb_grid_search search =
        cb_terrain_find_walls(terrain, cb_bounds_of(path, 2, mover->radius + margin));
    cb_constraint row = {
        .first = CB_FIXED, .second = index, .bounce = mover->bounce, .friction = WALL_FRICTION};
    for (int i = 0; cb_grid_next(&search, &i);) {
        const cb_wall *wall = cb_terrain_wall(terrain, i);
        cb_box piece = cb_wall_box(wall);
        cb_face face;
        if (cb_meeting_face(&piece, &mover->box, mover->shift.linear, margin, &face) &&
            admit_face(wall, &piece, &mover->box, &face))
            add_rows(contacts, row, movers, &piece, mover->shift.linear, face);
    }
}

// The rows foresee one push, not a chain of them. Whatever happens, a box's middle must not cross
// a wall, because its middle decides which side it is put back on.
static void keep_to_its_side(cb_mover *mover, const cb_terrain *terrain)
{
    double length = cb_length(mover->shift.linear);
    if (length == 0)
        return;
    double clearance = cb_min(mover->box.half_width, mover->box.half_length) / 2;
    cb_ray ray = {mover->box.centre, cb_unit(mover->shift.linear), length + clearance, 0};
    cb_vec normal;
    if (!cb_ray_hits_walls(terrain, &ray, &normal) || ray.range == 0)
        return;
    mover->shift.linear = cb_scale(ray.direction, cb_max(ray.range - clearance, 0));
    double inward = cb_min(cb_dot(mover->velocity.linear, normal), 0);
    mover->velocity.linear = cb_along(mover->velocity.linear, normal, -inward);
}

void cb_collide(cb_contacts *contacts, cb_mover *movers, int count, const cb_crowd *crowd,
                const cb_terrain *terrain)
{
    contacts->count = 0;
    double longest_travel = 0;
    for (int i = 0; i < count; i++) {
        movers[i].shove = 0;
        longest_travel = cb_max(longest_travel, travel_of(&movers[i]));
    }
    for (int i = 0; i < count; i++) {
        double reach = movers[i].radius + travel_of(&movers[i]) + crowd->largest_radius +
                       longest_travel + SKIN;
        cb_crowd_search search = cb_crowd_find(crowd, cb_bounds_around(movers[i].position, reach));
        for (int other = 0; cb_crowd_next(&search, &other);) {
            if (other > i)
                meet_mover(contacts, movers, i, other);
        }
    }
    for (int i = 0; i < count; i++)
        meet_walls(contacts, movers, i, terrain);

    cb_solve(contacts->items, contacts->count, movers);

    for (int i = 0; i < count; i++) {
        if (movers[i].shove > 0)
            keep_to_its_side(&movers[i], terrain);
    }
}
