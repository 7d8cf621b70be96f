#include "sim/collision/contacts.h"

#include "sim/collision/discs.h"
#include "sim/collision/rays.h"
#include "sim/map/relief.h"

static const double SKIN = 0.02; // metres: anything this close gets a row
static const double BODY_FRICTION = 0.3;
static const double WALL_FRICTION = 0.25;
static const double STRAIGHT = 1e-9; // the sine of a bend too slight to count

static double swing_of(const cb_mover *mover)
{
    return mover->box.round ? 0 : fabs(mover->shift.angular) * mover->radius;
}

static double travel_of(const cb_mover *mover)
{
    return cb_length(mover->shift.linear) + swing_of(mover);
}

// Where two shapes will touch.
typedef struct {
    cb_vec normal; // from the first to the second
    cb_touch touches[2];
    int count;
} meeting;

// `row` is filled in but for where it acts.
static void add_row(cb_contacts *contacts, cb_constraint row, const cb_mover *movers, cb_vec normal,
                    const cb_touch *touch)
{
    row.normal = normal;
    if (row.first != CB_FIXED)
        row.first_arm = cb_sub(touch->on_first, movers[row.first].position);
    row.second_arm = cb_sub(touch->on_second, movers[row.second].position);
    row.gap = touch->gap;
    CB_PUSH(*contacts, row);
}

static bool can_meet(const cb_mover *movers, int first, int second)
{
    const cb_mover *a = &movers[first];
    const cb_mover *b = &movers[second];
    cb_vec between = cb_between(a->position, b->position, a->radius / (a->radius + b->radius));
    double above = cb_underside_at(b, between) - cb_underside_at(a, between);
    return above < a->height && -above < b->height && a->deck == b->deck && !a->ghost &&
           !b->ghost && a->coupled != second && b->coupled != first;
}

static void meet_mover(cb_contacts *contacts, cb_mover *movers, int first, int second)
{
    cb_mover *a = &movers[first];
    cb_mover *b = &movers[second];
    cb_vec sweep = cb_sub(b->shift.linear, a->shift.linear);
    double margin = SKIN + swing_of(a) + swing_of(b);
    double reach = cb_length(sweep) + margin;
    if (cb_distance(a->position, b->position) > a->radius + b->radius + reach ||
        !can_meet(movers, first, second))
        return;
    meeting met = {0};
    cb_face face;
    if (a->box.round || b->box.round) {
        met.count = cb_round_touch(&a->box, &b->box, sweep, margin, &met.normal, met.touches);
    } else if (cb_meeting_face(&a->box, &b->box, sweep, margin, &face)) {
        met.normal = face.normal;
        met.count = cb_touch_points(&a->box, &b->box, sweep, face, met.touches);
    }
    cb_constraint row = {.first = first,
                         .second = second,
                         .bounce = cb_max(a->bounce, b->bounce),
                         .friction = BODY_FRICTION,
                         .crash = true};
    for (int i = 0; i < met.count; i++) {
        add_row(contacts, row, movers, met.normal, &met.touches[i]);
        a->shove = cb_max(a->shove, reach);
        b->shove = cb_max(b->shove, reach);
    }
}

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

static meeting meet_wall(const cb_wall *wall, const cb_mover *mover, double margin)
{
    cb_box piece = cb_wall_box(wall);
    cb_vec sweep = mover->shift.linear;
    meeting met = {0};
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
               cb_summit_at(terrain, cb_along(point, cb_left(wall->direction), SKIN), -INFINITY) >=
                   0;
    if (top <= underside + mover->step || top - wall->depth >= overhead)
        return false;
    if (wall->kind == CB_BANK &&
        cb_summit_at(terrain, cb_along(point, cb_left(wall->direction), SKIN), -INFINITY) <=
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
        if (!cb_faces(wall, mover->box.centre))
            continue;
        meeting met = meet_wall(wall, mover, margin);
        if (met.count > 0 && wall->kind == CB_EDGE &&
            fabs(cb_dot(met.normal, wall->direction)) > STRAIGHT) {
            cb_wall joined = with_neighbours(terrain, *wall, mover);
            met = meet_wall(&joined, mover, margin);
        }
        for (int k = 0; k < met.count; k++) {
            if (is_in_the_way(terrain, wall, mover, met.touches[k].on_first))
                add_row(contacts, row, movers, met.normal, &met.touches[k]);
        }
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
    cb_ray ray = {mover->box.centre, cb_unit(mover->shift.linear), length + clearance,
                  mover->keeled && mover->z <= 0 ? -SKIN : mover->z + mover->step};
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
    double longest_travel = 0;
    for (int i = 0; i < count; i++) {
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
    for (int i = 0; i < count; i++) {
        if (movers[i].deck == 0)
            meet_walls(contacts, movers, i, terrain);
    }

    cb_solve(contacts->items, contacts->count, movers);

    for (int i = 0; i < count; i++) {
        if (movers[i].shove > 0 && movers[i].deck == 0)
            keep_to_its_side(&movers[i], terrain);
    }
}
