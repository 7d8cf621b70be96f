// What the tyre kernel reads and writes for a vehicle.
//
// Every field is one `cb_field`: a float when the batch fills a lane, a vector inside the kernel.
// So the two sides cannot disagree about a block's rows. Axles come last in each struct, and only
// those in use are copied; an unused one is all zeros, which carries no load and adds no force.
#pragma once

#include "sim/block.h"
#include "sim/vehicle_def.h"

#ifdef CB_LANES
#include "sim/lanes.h"
typedef lanes cb_field;
#else
typedef float cb_field;
#endif

enum { CB_LEFT, CB_RIGHT };

// Constants, worked out from the vehicle's definition and the substep.
typedef struct {
    cb_field x, half_track;
    cb_field steer_share;
    cb_field ackermann;      // half the track over the distance to the pivot axle
    cb_field rest_load;      // N on the axle
    cb_field pitch_transfer; // N gained for each m/s2 forward
    cb_field roll_transfer;  // share of it moved to the right wheel for each m/s2 leftward
    cb_field stiffness;      // per radian, per newton of load
    cb_field grip;
    cb_field firmest;     // N per m/s of slip: the most that one wheel can stably give
    cb_field drive_share; // these three for one wheel
    cb_field brake_force, handbrake_force;
    cb_field drive_demand, brake_demand; // the slip that traction control and anti-lock allow
} cb_tyre_axle_tune;

typedef struct {
    cb_field weight, per_mass, per_inertia, gyration_squared;
    cb_field per_wheel_mass; // a wheel's inertia, as a mass at its tread
    cb_field drag, rolling_resistance;
    cb_field steer_lock, steer_step, throttle_step, brake_step;
    cb_field power, max_force, max_speed, reverse_speed;
    cb_field load_follow;
    cb_field spring, damper, pitch_gain, roll_gain;
    cb_tyre_axle_tune axles[CB_MOST_AXLES];
} cb_tyre_tune;

// What lasts from tick to tick, and goes into snapshots.
typedef struct {
    cb_field tread_speed;
    cb_field ground_speed, side_speed; // of the hub, in the wheel's axes
    cb_field load, demand;
    cb_field steer_sine;
} cb_tyre_wheel_state;

typedef struct {
    cb_field steer_angle, throttle, brake, handbrake, direction;
    cb_field surge, sway; // the acceleration that shifts the load
    cb_field pitch, pitch_rate, roll, roll_rate;
    cb_tyre_wheel_state axles[CB_MOST_AXLES][2];
} cb_tyre_state;

// What one tick takes from the body and gives back.
typedef struct {
    cb_field vx, vy, yaw_rate;
    cb_field shift_x, shift_y, turn;
} cb_tyre_motion;

typedef struct {
    cb_field grip, rolling_resistance, drag;
} cb_tyre_ground;

typedef struct {
    cb_tyre_motion motion;
    cb_field forward_x, forward_y;
    cb_field steer, throttle, brake, handbrake, direction;
    cb_tyre_ground axles[CB_MOST_AXLES][2];
} cb_tyre_tick;

#define CB_ROWS_IN(type) (sizeof(type) / sizeof(cb_field))
// The bytes of one of those structs that a vehicle with this many axles uses.
#define CB_USED(type, axle_count) \
    (offsetof(type, axles) + (size_t)(axle_count) * sizeof(((type *)0)->axles[0]))

typedef struct {
    cb_row tune[CB_ROWS_IN(cb_tyre_tune)];
    cb_row state[CB_ROWS_IN(cb_tyre_state)];
    int axle_count; // the most that any lane has had
} cb_tyre_block;

// Steps the first `count` lanes through one tick. `tick` holds the rows of a cb_tyre_tick.
typedef void cb_tyre_kernel(cb_tyre_block *block, cb_row *tick, int count, int substeps, float h);

cb_tyre_kernel cb_tyre_kernel_1, cb_tyre_kernel_4, cb_tyre_kernel_8, cb_tyre_kernel_16;
