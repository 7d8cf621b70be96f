// A camera that looks ahead of what it follows. A zeroed one looks at the origin. It only reads
// the world.
#pragma once

#include "render/projection.h"
#include "sim/world.h"

typedef struct {
    cb_vehicle_id subject;
    cb_vec anchor;             // where the subject was last seen
    cb_vec lead, earlier_lead; // from the subject to the middle of the view, in metres
    double z, earlier_z;       // eased, so that a jump shows as one
} cb_camera;

// Once a tick. A new subject, or one that was moved by hand, is cut to and not panned to.
void cb_camera_follow(cb_camera *camera, const cb_vehicle *subject);

// The top left of the view in the plane, `share` of the way through the last tick.
cb_pixel cb_camera_origin(const cb_camera *camera, cb_world *world, double share, cb_pixel view);
