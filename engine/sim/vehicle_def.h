// The figures that make one kind of vehicle, in SI units and radians. A plain value.
#pragma once

#include "base/error.h"

#define CB_GRAVITY 9.81

enum { CB_MOST_AXLES = 6 };

typedef struct {
    float x; // ahead of the centre of mass
    float track, wheel_radius;
    float steer;               // share of the steering angle
    float drive, brake;        // shares, scaled so that the axles' sum to one
    float cornering_stiffness; // N/rad for the axle, at rest
    float grip;                // share of the vehicle's
} cb_axle_def;

typedef struct {
    float mass, yaw_inertia, cg_height;
    float length, width, height;
    float bounce;

    int axle_count;
    cb_axle_def axles[CB_MOST_AXLES];
    float grip;
    float steer_lock, steer_rate;
    float throttle_rate, brake_rate; // full travels a second

    float power, max_force, max_speed, reverse_speed;
    float brake_force, handbrake_force;
    bool anti_lock, traction_control;
    float drag, rolling_resistance;

    float spring_frequency, spring_damping; // Hz; share of critical
    float pitch_per_g, roll_per_g;
} cb_vehicle_def;

// The reference car: 1,200 kg, 200 kW, four driven wheels.
cb_vehicle_def cb_default_vehicle_def(void);

// Fails if the axles cannot carry the vehicle.
bool cb_check_vehicle_def(const cb_vehicle_def *def, cb_error *error);

// How far the middle of the body lies ahead of the centre of mass: halfway between the end axles.
float cb_body_offset(const cb_vehicle_def *def);

// The load on an axle is weight * share + moment * per_metre, as if all stood on equal springs,
// for a moment that presses the nose down.
typedef struct {
    double share, per_metre;
} cb_axle_load;

cb_axle_load cb_load_on_axle(const cb_vehicle_def *def, int axle);
