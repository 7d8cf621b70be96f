#include "render/camera.h"

static const double LEAD_SECONDS = 0.6;
static const double MOST_LEAD = 0.3; // of the view
static const double EASE_RATE = 2.5; // 1/s
static const double JUMP = 10;       // metres in a tick

void cb_camera_follow(cb_camera *camera, const cb_vehicle *subject)
{
    camera->earlier_lead = camera->lead;
    camera->earlier_z = camera->z;
    if (!subject)
        return;
    cb_vec wanted = cb_scale(subject->velocity, LEAD_SECONDS);
    if (!cb_same_vehicle(camera->subject, subject->id) ||
        cb_distance(camera->anchor, subject->pose.position) > JUMP) {
        camera->lead = camera->earlier_lead = wanted;
        camera->z = camera->earlier_z = subject->stance.z;
    }
    double ease = 1 - cb_exp(-EASE_RATE * CB_TICK_SECONDS);
    camera->lead = cb_between(camera->lead, wanted, ease);
    camera->z = cb_lerp(camera->z, subject->stance.z, ease);
    camera->subject = subject->id;
    camera->anchor = subject->pose.position;
}

static int lead_pixels(double wanted, int view)
{
    return cb_round_int(cb_clamp(wanted, -MOST_LEAD * view, MOST_LEAD * view));
}

// The subject and the lead are rounded apart, so the subject does not shiver against the view.
cb_pixel cb_camera_origin(const cb_camera *camera, cb_world *world, double share, cb_pixel view)
{
    const cb_vehicle *subject = cb_world_find(world, camera->subject);
    cb_vec anchor =
        subject ? cb_world_pose_between(world, subject, share).position : camera->anchor;
    cb_pixel at = cb_project_pixel(anchor, 0);
    at.y += cb_project_pixel((cb_vec){0, 0}, cb_lerp(camera->earlier_z, camera->z, share)).y;
    cb_vec lead = cb_project(cb_between(camera->earlier_lead, camera->lead, share), 0);
    return (cb_pixel){at.x + lead_pixels(lead.x, view.x) - view.x / 2,
                      at.y + lead_pixels(lead.y, view.y) - view.y / 2};
}
