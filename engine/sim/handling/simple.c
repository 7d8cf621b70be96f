// Works out the constants of every kernel but the tyres' from a rig.
#include "sim/handling/simple.h"

#include "sim/handling/model.h"

// From the axle that steers the most.
static cb_geometry_tune geometry_of(const cb_rig *rig)
{
    const cb_axle_def *steered = rig->def.axles;
    for (int i = 1; i < rig->def.axle_count; i++) {
        if (fabsf(rig->def.axles[i].steer) > fabsf(steered->steer))
            steered = &rig->def.axles[i];
    }
    double arm = steered->x - rig->pivot;
    if (!isfinite(arm) || fabs(arm) < CB_SHORTEST_ARM)
        return (cb_geometry_tune){0};
    return (cb_geometry_tune){steered->steer, (float)(1 / arm), (float)rig->pivot};
}

#define TUNER(name)                                                                     \
    static void name(void *out, const cb_rig *rig, __attribute__((unused)) double mass, \
                     __attribute__((unused)) double substep)

TUNER(tune_kinematic)
{
    cb_kinematic_tune *tune = out;
    tune->geometry = geometry_of(rig);
    tune->drift = (float)(rig->def.drift / CB_GRAVITY);
}

TUNER(tune_arcade)
{
    const cb_arcade_def *def = &rig->def.arcade;
    cb_arcade_tune *tune = out;
    double thrust = rig->def.max_force / rig->def.mass;
    double top_speed = cb_min(rig->def.max_speed, thrust / cb_max(def->damping, 1e-6));
    *tune = (cb_arcade_tune){
        .basic = tune->basic,
        .geometry = geometry_of(rig),
        .grip_rate = def->grip_rate,
        .damping = def->damping,
        .yaw_damping = def->yaw_damping,
        .rest_friction = def->rest_friction,
        .per_turn_speed = 1 / def->turn_speed,
        .per_top_speed = (float)(1 / cb_max(top_speed, 1)),
        .per_slide_distance = 1 / def->slide_distance,
        .slide_drain = def->slide_drain,
        .slide_curve = def->slide_curve,
        .slide_loss = def->slide_loss,
        .speed_loss = def->speed_loss,
        .brake_loss = def->brake_loss,
        .handbrake_loss = def->handbrake_loss,
    };
}

TUNER(tune_boat)
{
    const cb_vehicle_def *def = &rig->def;
    cb_boat_tune *tune = out;
    tune->damping = def->boat.damping;
    tune->side_damping = def->boat.side_damping;
    tune->yaw_damping = def->boat.yaw_damping;
    tune->keel = def->body_x + def->boat.keel;
    tune->transom = def->body_x - def->length / 2;
}

TUNER(tune_body)
{
    cb_body_tune *tune = out;
    tune->damping = rig->def.damping;
    tune->spin_damping = rig->def.spin_damping;
}

TUNER(tune_walker)
{
    cb_walker_tune *tune = out;
    tune->turn_rate = rig->def.walker.turn_rate;
    tune->wading_slowness = rig->def.draft / rig->def.walker.wading_depth;
}

#define SIMPLE_MODEL(name)                                                       \
    const cb_handling_model cb_##name##_model = {{sizeof(cb_##name##_tune), 0},  \
                                                 {sizeof(cb_basic_state), 0},    \
                                                 CB_KERNELS(cb_##name##_kernel), \
                                                 tune_##name,                    \
                                                 NULL}

SIMPLE_MODEL(kinematic);
SIMPLE_MODEL(arcade);
SIMPLE_MODEL(boat);
SIMPLE_MODEL(body);
SIMPLE_MODEL(walker);
