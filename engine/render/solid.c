#include "render/solid.h"

#include "render/voxels.h"

enum { CYLINDER_SIDES = 12 };
static const float ROOT_HALF = 0.70710678F;

static float dot(cb_vec3 a, cb_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static cb_vec3 along(cb_vec3 from, cb_vec3 direction, float distance)
{
    return (cb_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                     from.z + direction.z * distance};
}

static cb_vec3 over(cb_vec3 a, cb_vec3 b)
{
    return (cb_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static cb_vec3 unit(cb_vec3 v)
{
    return along((cb_vec3){0}, v, 1 / sqrtf(dot(v, v)));
}

cb_basis cb_basis_of(double heading, double pitch, double roll)
{
    cb_vec h = cb_direction(heading);
    cb_vec p = cb_direction(pitch);
    cb_vec r = cb_direction(roll);
    cb_vec3 nose = {(float)(h.x * p.x), (float)(h.y * p.x), (float)p.y};
    cb_vec3 left = {(float)-h.y, (float)h.x, 0};
    cb_vec3 up = {(float)(-h.x * p.y), (float)(-h.y * p.y), (float)p.x};
    cb_vec3 none = {0};
    return (cb_basis){nose, along(along(none, left, (float)r.x), up, (float)r.y),
                      along(along(none, up, (float)r.x), left, (float)-r.y)};
}

cb_vec3 cb_rotate(const cb_basis *basis, cb_vec3 v)
{
    return along(along(along((cb_vec3){0}, basis->x, v.x), basis->y, v.y), basis->z, v.z);
}

static cb_vec3 unrotate(const cb_basis *basis, cb_vec3 v)
{
    return (cb_vec3){dot(basis->x, v), dot(basis->y, v), dot(basis->z, v)};
}

// An upright face `distance` out along `outward` at the bottom, and `taper` less at the top.
static cb_plane wall(cb_vec outward, float distance, float taper, float half_height)
{
    cb_vec3 normal = unit((cb_vec3){(float)outward.x, (float)outward.y, taper / (2 * half_height)});
    cb_vec3 foot = {(float)outward.x * distance, (float)outward.y * distance, -half_height};
    return (cb_plane){normal, dot(normal, foot)};
}

static void cut_edge(cb_solid *solid, int one, int other)
{
    cb_plane a = solid->faces[one];
    cb_plane b = solid->faces[other];
    cb_vec3 sum = along(a.normal, b.normal, 1);
    float offset = (a.offset + b.offset) / sqrtf(dot(sum, sum));
    solid->faces[solid->face_count++] =
        (cb_plane){unit(sum), offset - solid->shape->bevel * ROOT_HALF};
}

static void add_faces(cb_solid *solid)
{
    enum { TOP, BOTTOM, FIRST_WALL };
    const cb_shape *shape = solid->shape;
    cb_vec3 half = shape->half_size;
    cb_plane *faces = solid->faces;
    int walls = shape->form == CB_BOX ? 4 : CYLINDER_SIDES;
    faces[TOP] = (cb_plane){{0, 0, 1}, half.z};
    faces[BOTTOM] = (cb_plane){{0, 0, -1}, half.z};
    for (int i = 0; i < walls; i++) {
        cb_vec outward = cb_direction(CB_TAU * i / walls);
        float distance = (float)cb_length((cb_vec){outward.x * half.x, outward.y * half.y});
        float end_taper = i == 0 ? shape->front_taper : shape->back_taper;
        bool end = shape->form == CB_BOX && i % 2 == 0;
        faces[FIRST_WALL + i] =
            wall(outward, distance, end ? end_taper : shape->side_taper, half.z);
    }
    solid->face_count = FIRST_WALL + walls;
    for (int i = 0; i < walls && shape->bevel > 0; i++) {
        cut_edge(solid, TOP, FIRST_WALL + i);
        if (shape->form == CB_BOX)
            cut_edge(solid, FIRST_WALL + i, FIRST_WALL + (i + 1) % walls);
    }
}

static cb_basis within(const cb_basis *outer, const cb_basis *inner)
{
    return (cb_basis){cb_rotate(outer, inner->x), cb_rotate(outer, inner->y),
                      cb_rotate(outer, inner->z)};
}

cb_mounting cb_lean_mounting(const cb_mounting *mounting, const cb_basis *lean, float pivot)
{
    cb_basis basis = within(&mounting->basis, lean);
    return (cb_mounting){basis,
                         along(along(mounting->origin, mounting->basis.z, pivot), basis.z, -pivot)};
}

cb_vec3 cb_point_in_solid(const cb_solid *solid, cb_vec3 point)
{
    return unrotate(&solid->basis, along(point, solid->centre, -1));
}

cb_solid cb_place_solid(const cb_shape *shape, const cb_mounting *mounting, double steer)
{
    cb_basis own = cb_basis_of(shape->heading + steer, shape->pitch, shape->roll);
    cb_vec3 centre = shape->centre;
    if (shape->has_axis) {
        cb_vec out = cb_to_world((cb_vec){centre.x - shape->axis, centre.y}, cb_direction(steer));
        centre = (cb_vec3){shape->axis + (float)out.x, (float)out.y, centre.z};
    }
    cb_solid solid = {
        .shape = shape,
        .centre = along(mounting->origin, cb_rotate(&mounting->basis, centre), 1),
        .basis = within(&mounting->basis, &own),
    };
    if (shape->form != CB_BALL)
        add_faces(&solid);
    return solid;
}

cb_vec3 cb_solid_corner(const cb_solid *solid, int corner)
{
    cb_vec3 half = solid->shape->half_size;
    cb_vec3 local = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                     corner & 4 ? half.z : -half.z};
    return along(solid->centre, cb_rotate(&solid->basis, local), 1);
}

static bool leave_ball(cb_vec3 half, cb_vec3 start, cb_vec3 rise, float *z, cb_vec3 *normal)
{
    start = over(start, half);
    rise = over(rise, half);
    float middle = -dot(start, rise) / dot(rise, rise);
    cb_vec3 nearest = along(start, rise, middle);
    float inside = 1 - dot(nearest, nearest);
    if (inside < 0)
        return false;
    *z = middle + sqrtf(inside / dot(rise, rise));
    *normal = unit(over(along(start, rise, *z), half));
    return true;
}

static bool leave_hull(const cb_solid *solid, cb_vec3 start, cb_vec3 rise, float *z,
                       cb_vec3 *normal)
{
    float enter = -INFINITY;
    *z = INFINITY;
    for (const cb_plane *face = solid->faces; face < solid->faces + solid->face_count; face++) {
        float room = face->offset - dot(face->normal, start);
        float rate = dot(face->normal, rise);
        if (rate < 0) {
            enter = cb_maxf(enter, room / rate);
        } else if (room < *z * rate || (rate == 0 && room < 0)) {
            *z = rate > 0 ? room / rate : -INFINITY;
            *normal = face->normal;
        }
        if (*z < enter)
            return false;
    }
    return true;
}

bool cb_trace_solid(const cb_solid *solid, cb_vec ground, cb_vec3 rise, cb_solid_hit *hit)
{
    const cb_shape *shape = solid->shape;
    cb_vec3 start = cb_point_in_solid(solid, (cb_vec3){(float)ground.x, (float)ground.y, 0});
    rise = unrotate(&solid->basis, rise);
    cb_voxel_hit own = {.normal = {0, 0, 1}};
    bool met = shape->voxels || shape->image ? cb_trace_voxels(shape, start, rise, &own)
               : shape->form == CB_BALL
                   ? leave_ball(shape->half_size, start, rise, &own.distance, &own.normal)
                   : leave_hull(solid, start, rise, &own.distance, &own.normal);
    if (met)
        *hit = (cb_solid_hit){own.distance, cb_rotate(&solid->basis, own.normal), own.colour,
                              shape->image && own.normal.z != 0};
    return met;
}
