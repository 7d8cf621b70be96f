// One vehicle's changing state, as the world holds it and as others read it. Plain values with no
// padding, so that they can be copied and hashed as bytes.
#pragma once

#include "base/vec.h"
#include "sim/map/circuit.h"

#include <stdint.h>

// Stale once its vehicle is removed, even if the slot is used again. Zero is nobody.
typedef struct {
    uint32_t slot, generation;
} cb_vehicle_id;

// Targets; the wheels and pedals follow at the vehicle's own rates.
typedef struct {
    double throttle, brake, handbrake; // 0 to 1
    double steer;                      // -1 to 1, positive to the left
    uint32_t reverse;
    uint32_t locked; // full brakes and no drive, whatever the rest say
} cb_controls;

typedef struct {
    cb_vec position; // of the centre of mass
    double heading;
} cb_pose;

typedef struct {
    cb_vehicle_id id;
    uint32_t number; // counts up from 1, and is never used twice in a run
    uint32_t paint;  // for whoever draws it
    uint64_t spec_key;
    cb_pose pose;
    cb_vec forward;
    cb_vec velocity;
    double yaw_rate;
    cb_station station; // on the circuit, if there is one
    cb_controls controls;
} cb_vehicle;

// The sprung body and the steering, as the handling model left them.
typedef struct {
    float steer_angle;
    float pitch; // nose up
    float roll;  // right side down
} cb_chassis;

typedef struct {
    cb_vec position;
    float steer_angle;
    float spin;       // rad/s
    float slip_ratio; // (tread speed - ground speed) / ground speed
    float slip_angle; // positive when the tyre pulls to the left
    float slip_speed; // m/s of the tread over the ground
    float load;       // N
    float demand;     // force the slip asks for, over the most the tyre has; above 1 it slides
    int surface;
} cb_wheel;

static inline bool cb_same_vehicle(cb_vehicle_id a, cb_vehicle_id b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

// Along the nose; negative going backwards.
static inline double cb_speed_of(const cb_vehicle *vehicle)
{
    return cb_dot(vehicle->velocity, vehicle->forward);
}
