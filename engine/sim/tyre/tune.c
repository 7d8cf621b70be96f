#include "sim/tyre/tune.h"

#include "base/maths.h"

// An axle under the centre of mass would leave the other with no load, and so no grip at all.
static const double LEAST_LOAD_SHARE = 0.02;
// All the wheels' inertia together, as a share of the vehicle's mass.
static const double WHEEL_MASS_SHARE = 0.01;
// Seconds for load to follow acceleration. The lag breaks the loop from force to load to force.
static const double LOAD_LAG = 0.04;

// The demand (linear force over peak force) that the aids hold a wheel to. The tyre gives 99% of
// its peak at 2.4 and 96% at 1.5. The rear is held lower so that it keeps the stiffer side grip.
static const float FRONT_DEMAND = 2.4F;
static const float REAR_DEMAND = 1.5F;
static const float UNAIDED_DEMAND = 1e9F;

// Where the vehicle pivots at low speed: the middle of the axles that do not steer, or if all do,
// where their steering shares pass through zero.
static double pivot_of(const cb_vehicle_def *def)
{
    double sum = 0;
    int fixed = 0;
    const cb_axle_def *front = &def->axles[0];
    const cb_axle_def *rear = &def->axles[0];
    for (const cb_axle_def *axle = def->axles; axle < def->axles + def->axle_count; axle++) {
        front = axle->x > front->x ? axle : front;
        rear = axle->x < rear->x ? axle : rear;
        if (axle->steer == 0) {
            sum += axle->x;
            fixed++;
        }
    }
    if (fixed > 0)
        return sum / fixed;
    if (front->steer == rear->steer)
        return INFINITY;
    return front->x - front->steer * (front->x - rear->x) / (front->steer - rear->steer);
}

static double share_of(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

static void tune_axles(cb_tyre_tune *tune, const cb_vehicle_def *def, double substep)
{
    double middle = cb_body_offset(def);
    double pivot = pivot_of(def);
    double shares[CB_MOST_AXLES];
    double all_shares = 0;
    double all_drive = 0;
    double all_brake = 0;
    int rear_axles = 0;
    for (int i = 0; i < def->axle_count; i++) {
        shares[i] = cb_max(cb_load_on_axle(def, i).share, LEAST_LOAD_SHARE);
        all_shares += shares[i];
        all_drive += def->axles[i].drive;
        all_brake += def->axles[i].brake;
        rear_axles += def->axles[i].x < middle;
    }

    for (int i = 0; i < def->axle_count; i++) {
        const cb_axle_def *axle = &def->axles[i];
        bool rear = axle->x < middle;
        double share = shares[i] / all_shares;
        double rest_load = share * tune->weight;
        double half_track = axle->track / 2.0;
        double arm = axle->x - pivot;
        // The body's mass as felt at the wheel, pushed the way it gives most easily.
        double felt_mass = 1 / (tune->per_mass +
                                (axle->x * axle->x + half_track * half_track) * tune->per_inertia);
        float demand = rear ? REAR_DEMAND : FRONT_DEMAND;
        tune->axles[i] = (cb_tyre_axle_tune){
            .x = axle->x,
            .half_track = (float)half_track,
            .steer_share = axle->steer,
            .ackermann = (float)(fabs(arm) > 0.01 ? half_track / arm : 0),
            .rest_load = (float)rest_load,
            .pitch_transfer =
                (float)(-def->mass * def->cg_height * cb_load_on_axle(def, i).per_metre),
            .roll_transfer = (float)(def->cg_height / (CB_GRAVITY * axle->track)),
            .stiffness = (float)(axle->cornering_stiffness / rest_load),
            .grip = def->grip * axle->grip,
            .firmest = (float)(felt_mass * share / 2 / substep),
            .drive_share = (float)(share_of(axle->drive, all_drive) / 2),
            .brake_force = (float)(def->brake_force * share_of(axle->brake, all_brake) / 2),
            .handbrake_force = (float)(def->handbrake_force * share_of(rear, rear_axles) / 2),
            .drive_demand = def->traction_control ? demand : UNAIDED_DEMAND,
            .brake_demand = def->anti_lock ? demand : UNAIDED_DEMAND,
        };
    }
}

cb_tyre_tune cb_tune_tyres(const cb_vehicle_def *def, double substep)
{
    double spring_rate = CB_TAU * def->spring_frequency;
    cb_tyre_tune tune = {
        .weight = (float)(def->mass * CB_GRAVITY),
        .per_mass = 1 / def->mass,
        .per_inertia = 1 / def->yaw_inertia,
        .gyration_squared = def->yaw_inertia / def->mass,
        .per_wheel_mass = (float)(2 * def->axle_count / (WHEEL_MASS_SHARE * def->mass)),

        .drag = def->drag,
        .rolling_resistance = def->rolling_resistance,
        .steer_lock = def->steer_lock,
        .steer_step = (float)(def->steer_rate * substep),
        .throttle_step = (float)cb_min(def->throttle_rate * substep, 1),
        .brake_step = (float)cb_min(def->brake_rate * substep, 1),
        .power = def->power,
        .max_force = def->max_force,
        .max_speed = def->max_speed,
        .reverse_speed = def->reverse_speed,
        .load_follow = (float)(1 - cb_exp(-substep / LOAD_LAG)),
        .spring = (float)(spring_rate * spring_rate),
        .damper = (float)(2 * def->spring_damping * spring_rate),
        .pitch_gain = (float)(def->pitch_per_g / CB_GRAVITY),
        .roll_gain = (float)(def->roll_per_g / CB_GRAVITY),
    };
    tune_axles(&tune, def, substep);
    return tune;
}
