// One shape set in place, ready for rays. A plain value; nothing is owned and nothing fails.
#pragma once

#include "render/model.h"

enum { CB_MOST_FACES = 26 };

// A rotation, as where it sends each axis.
typedef struct {
    cb_vec3 x, y, z;
} cb_basis;

typedef struct {
    cb_vec3 normal;
    float offset; // inside is normal . point <= offset
} cb_plane;

typedef struct {
    const cb_shape *shape;
    cb_vec3 centre;
    cb_basis basis;
    cb_plane faces[CB_MOST_FACES]; // in the shape's own axes; a ball has none
    int face_count;
} cb_solid;

// Roll, then pitch (nose up), then heading.
cb_basis cb_basis_of(double heading, double pitch, double roll);
cb_vec3 cb_rotate(const cb_basis *basis, cb_vec3 v);

// Where a model's axes lie.
typedef struct {
    cb_basis basis;
    cb_vec3 origin;
} cb_mounting;

// The same, turned further about a point at height `pivot` in its own axes.
cb_mounting cb_lean_mounting(const cb_mounting *mounting, const cb_basis *lean, float pivot);

// The shape, turned by `steer`.
cb_solid cb_place_solid(const cb_shape *shape, const cb_mounting *mounting, double steer);

// A point of the world, in the shape's own axes.
cb_vec3 cb_point_in_solid(const cb_solid *solid, cb_vec3 point);

// One of the eight corners of a box round it.
cb_vec3 cb_solid_corner(const cb_solid *solid, int corner);

typedef struct {
    float z;
    cb_vec3 normal;
    cb_colour colour; // its own there, or zero for its shape's
    bool flat;        // it is the face of a picture, which is already shaded
} cb_solid_hit;

// Follows the line that leaves `ground` along `rise`, whose z is 1, and gives the height and the
// normal where it comes out of the solid: what an eye, or the sun, on that line sees.
bool cb_trace_solid(const cb_solid *solid, cb_vec ground, cb_vec3 rise, cb_solid_hit *hit);
