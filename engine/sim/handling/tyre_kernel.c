// The `tyre` handling model: forces at each wheel. A bike is the same with no track.
#include "sim/handling/kernel.h"
#include "sim/handling/tyre.h"

static const float SETTLE_STEPS = 6;    // substeps of braking left when friction takes over
static const float LEAST_DEMAND = 0.7F; // the aids allow this much however hard the turn

// The wheels' effect on the body, summed in its axes.
typedef struct {
    pair force;
    lanes torque;
    lanes push;   // drive that the brakes on the same wheel do not cancel
    lanes resist; // braking that the drive does not
    lanes hold;   // all the braking that the tyres can pass on
    lanes peak;   // all their grip
} totals;

typedef struct {
    const cb_tyre_tune *tune;
    cb_tyre_state *state;
    cb_lane_tick *tick;
    int axle_count;
    float h;
} vehicles;

// Load moves along and across the body with its acceleration. None goes below zero, and together
// they always carry the weight and the downforce.
static inline void share_load(const vehicles *v, lanes speed)
{
    lanes loads[CB_MOST_AXLES];
    lanes sum = all(0);
    for (int i = 0; i < v->axle_count; i++) {
        const cb_tyre_axle_tune *axle = &v->tune->axles[i];
        loads[i] = greater(axle->rest_load + axle->pitch_transfer * v->state->surge, all(0));
        sum += loads[i];
    }
    lanes carried = v->tune->mass * v->tick->gravity + v->tune->downforce * speed * speed;
    lanes scale = carried / greater(sum, all(TINY));
    for (int i = 0; i < v->axle_count; i++) {
        lanes moved = within(v->tune->axles[i].roll_transfer * v->state->sway, all(0.5F));
        v->state->axles[i][CB_LEFT].load = loads[i] * scale * (0.5F - moved);
        v->state->axles[i][CB_RIGHT].load = loads[i] * scale * (0.5F + moved);
    }
}

// The share of the linear force that a tyre gives at a demand z (linear force over peak force):
// (1 + z^4)^(-1/4). It is within 1% of 1 up to z = 0.45, and z times it rises to 1.
static inline lanes saturation(lanes demand_squared)
{
    lanes z2 = greater(demand_squared, all(TINY));
    return 1 / root(root(1 + z2 * z2));
}

typedef struct {
    lanes drive, brake, passive;  // N at the tread; `passive` is braking that anti-lock cannot ease
    lanes drive_slip, brake_slip; // m/s that the aids allow
} wheel_inputs;

// The new tread speed. The tyre is a damper between tread and ground far too stiff to step
// explicitly, so this solves m (s' - s) / h = drive - brake - damping (s' - ground) for s'.
static inline lanes spin_wheel(const vehicles *v, const cb_tyre_wheel_state *wheel,
                               const wheel_inputs *in, lanes damping)
{
    lanes direction = v->state->basic.direction;
    lanes ground = wheel->ground_speed;
    lanes free_gain = v->h * v->tune->per_wheel_mass;
    lanes easing = 1 / (1 + free_gain * damping);
    lanes gain = free_gain * easing;
    lanes coasting = (wheel->tread_speed + free_gain * damping * ground) * easing;
    lanes powered = coasting + gain * direction * in->drive;

    // Traction control and the motor's speed limit only ever take drive away.
    lanes top = lesser(v->tick->drive.top_speed, direction * ground + in->drive_slip);
    lanes capped = lesser(direction * slowed(powered, gain * in->brake), top);
    lanes tread = direction * greater(direction * slowed(coasting, gain * in->brake), capped);

    // Anti-lock only ever takes braking away.
    lanes travel = sign_of(ground);
    lanes released = travel * slowed(powered, gain * in->passive);
    return travel * greater(travel * tread, lesser(released, size_of(ground) - in->brake_slip));
}

// The lengthwise demand left over from cornering.
static inline lanes spare_demand(lanes allowed, lanes side_demand)
{
    lanes left = allowed * allowed - side_demand * side_demand;
    return root(greater(left, all(LEAST_DEMAND * LEAST_DEMAND)));
}

// The tyre's force in the wheel's axes.
static inline pair grip_ground(const vehicles *v, const cb_tyre_axle_tune *axle,
                               cb_tyre_wheel_state *wheel, const cb_lane_ground *ground,
                               totals *sum)
{
    const cb_basic_state *s = &v->state->basic;
    const cb_lane_drive *drive = &v->tick->drive;
    lanes speed = size_of(wheel->ground_speed);
    lanes peak = axle->grip * ground->grip * wheel->load;

    // Force per m/s of slip. Near rest it is capped at what would stop the slip in one substep.
    lanes firmness =
        lesser(axle->stiffness * wheel->load / greater(speed, all(CRAWL)), axle->firmest);
    lanes demand_per_slip = greater(firmness / greater(peak, all(TINY)), all(TINY));
    lanes slip_per_demand = 1 / demand_per_slip;
    lanes side_demand = demand_per_slip * wheel->side_speed;
    // The aids still judge a wheel in the air as if it were on the ground.
    firmness *= ground->contact;
    peak *= ground->contact;

    lanes rolling = wheel->load * ground->contact *
                    (v->tune->basic.rolling_resistance + ground->rolling_resistance +
                     ground->drag * speed * (float)(1 / CB_GRAVITY));
    lanes overrun = (1 - s->throttle) * axle->drive_share * drive->overrun * speed;
    lanes handbrake = s->handbrake * axle->handbrake_force;
    wheel_inputs in = {
        .drive = s->throttle * axle->drive_share *
                 drive_at(drive, greater(size_of(wheel->tread_speed), speed)),
        .brake = greater(s->brake * axle->brake_force, handbrake) + rolling + overrun,
        .passive = handbrake + rolling,
        .drive_slip = spare_demand(axle->drive_demand, side_demand) * slip_per_demand,
        .brake_slip = spare_demand(axle->brake_demand, side_demand) * slip_per_demand,
    };
    sum->push += lesser(greater(in.drive - in.brake, all(0)), peak);
    sum->resist += lesser(greater(in.brake - in.drive, all(0)), peak);
    sum->hold += lesser(in.brake, peak);
    sum->peak += peak;

    wheel->tread_speed =
        spin_wheel(v, wheel, &in, firmness * saturation(wheel->demand * wheel->demand));

    lanes slip = wheel->tread_speed - wheel->ground_speed;
    lanes demand_squared =
        demand_per_slip * slip * demand_per_slip * slip + side_demand * side_demand;
    wheel->demand = root(demand_squared);
    lanes damping = firmness * saturation(demand_squared);
    return (pair){damping * slip, -damping * wheel->side_speed};
}

static inline void add_axle(const vehicles *v, int index, pair velocity, lanes steering,
                            totals *sum)
{
    const cb_tyre_axle_tune *axle = &v->tune->axles[index];
    lanes yaw_rate = v->tick->motion.yaw_rate;
    lanes angle = steering * axle->steer_share;
    pair centre = {cosine(angle), sine(angle)};

    for (int side = CB_LEFT; side <= CB_RIGHT; side++) {
        cb_tyre_wheel_state *wheel = &v->state->axles[index][side];
        float leftward = side == CB_LEFT ? 1 : -1;
        pair at = {axle->x, leftward * axle->half_track};

        // Ackermann: cot(wheel) = cot(centre) -+ (track / 2) / wheelbase.
        lanes run = centre.x - leftward * axle->ackermann * centre.y;
        lanes scale = 1 / root(run * run + centre.y * centre.y);
        pair facing = {run * scale, centre.y * scale};

        pair hub = {velocity.x - yaw_rate * at.y, velocity.y + yaw_rate * at.x};
        hub = to_local(hub, facing);
        wheel->ground_speed = snapped(hub.x);
        wheel->side_speed = snapped(hub.y);

        pair force = grip_ground(v, axle, wheel, &v->tick->axles[index][side], sum);
        force = to_parent(force, facing);
        sum->force.x += force.x;
        sum->force.y += force.y;
        sum->torque += at.x * force.y - at.y * force.x;
    }
}

// A tyre that acts as a damper never quite stops the body, and lets it creep under a held brake or
// on a slope. So the last of the motion is taken out by plain friction, which ends at exactly zero.
// Returns where that applies, and the share of the motion that is kept there.
static inline lane_mask settle(const vehicles *v, const totals *sum, lanes *kept)
{
    static const float SLIGHT = 1e-3F; // m/s2: a push along the wheels that is only rounding
    const cb_lane_motion *m = &v->tick->motion;
    lanes gyration_squared = v->tune->basic.gyration_squared;
    lanes pace = root(m->vx * m->vx + m->vy * m->vy + m->yaw_rate * m->yaw_rate * gyration_squared);
    motion push = push_of(v->tick);
    lanes along = greater(size_of(push.ahead) - SLIGHT, all(0)) * v->tune->mass;
    lanes any_way = root(push.ahead * push.ahead + push.left * push.left +
                         push.yaw_rate * push.yaw_rate * gyration_squared) *
                    v->tune->mass;
    lanes per_newton = v->tune->basic.per_mass * v->h;
    *kept = choose(pace > STILL, kept_after(pace, (sum->hold - along) * per_newton), all(0));
    return (sum->resist >= sum->push + along) & (sum->peak > any_way) &
           (pace <= greater(SETTLE_STEPS * sum->hold * per_newton, all(STILL)));
}

static inline void substep(const vehicles *v)
{
    const cb_tyre_tune *tune = v->tune;
    cb_tyre_state *s = v->state;
    cb_lane_tick *tick = v->tick;
    cb_lane_motion *m = &tick->motion;
    pair forward = forward_of(tick);
    pair before = {m->vx, m->vy};
    lanes speed = length_of(before);

    lanes steering = s->basic.steer_angle;
    follow_controls(&tune->basic, &s->basic, tick);
    steering = (steering + s->basic.steer_angle) / 2; // its mean over the substep
    share_load(v, speed);
    totals sum = {0};
    for (int i = 0; i < v->axle_count; i++)
        add_axle(v, i, to_local(before, forward), steering, &sum);

    lanes kept;
    lane_mask settling = settle(v, &sum, &kept);
    m->wheel_speed = all(0);
    for (int i = 0; i < v->axle_count; i++) {
        for (int side = CB_LEFT; side <= CB_RIGHT; side++) {
            s->axles[i][side].tread_speed *= choose(settling, kept, all(1));
            m->wheel_speed += tune->axles[i].drive_share * s->axles[i][side].tread_speed;
        }
    }

    // Drag as dv/dt = -k |v| v integrates exactly to v / (1 + k |v| h).
    lanes air = 1 / (1 + tune->basic.drag * speed * v->h);
    pair force = to_parent(sum.force, forward);
    pair after = {before.x * air + v->h * (force.x * tune->basic.per_mass + tick->push_x),
                  before.y * air + v->h * (force.y * tune->basic.per_mass + tick->push_y)};
    lanes spun = m->yaw_rate + v->h * (sum.torque * tune->per_inertia + tick->push_turn);
    after = (pair){choose(settling, before.x * kept, after.x),
                   choose(settling, before.y * kept, after.y)};
    advance(tick, after, choose(settling, m->yaw_rate * kept, spun), v->h);

    // What acts at the centre of mass, as the air and a slope do, tips nothing: the tyres' answer
    // to it does.
    pair felt = to_local((pair){(m->vx - before.x * air) * (1 / v->h) - tick->push_x,
                                (m->vy - before.y * air) * (1 / v->h) - tick->push_y},
                         forward);
    s->surge = snapped(s->surge + tune->load_follow * (felt.x - s->surge));
    s->sway = snapped(s->sway + tune->load_follow * (felt.y - s->sway));
}

KERNEL(cb_tyre_kernel)
{
    int axles = block->axle_count;
    for (int first = 0; first < block->count; first += CB_LANES) {
        cb_tyre_tune tune;
        cb_tyre_state state;
        cb_lane_tick tick;
        load_rows(&tune, block->tune, CB_USED(cb_tyre_tune, axles), first);
        load_rows(&state, block->state, CB_USED(cb_tyre_state, axles), first);
        load_rows(&tick, block->tick, CB_USED(cb_lane_tick, axles), first);

        vehicles v = {&tune, &state, &tick, axles, block->h};
        for (int i = 0; i < block->substeps; i++)
            substep(&v);

        store_rows(block->state, &state, CB_USED(cb_tyre_state, axles), first);
        store_rows(block->tick, &tick.motion, sizeof tick.motion, first);
    }
}
