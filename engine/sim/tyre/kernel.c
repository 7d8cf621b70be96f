// The `tyre` handling model: forces at each wheel. docs/handling.md gives the equations.
// This one source is compiled once for each vector width.
#include "sim/tyre/fields.h"

#define PASTE(a, b) a##b
#define KERNEL_NAME(width) PASTE(cb_tyre_kernel_, width)

static const float TINY = 1e-6F;        // guards divisions; decaying values snap to zero here
static const float CRAWL = 0.01F;       // m/s: slip is measured against at least this speed
static const float STILL = 1e-3F;       // m/s: with no drive, slower than this is stopped
static const float SETTLE_STEPS = 6;    // substeps of braking left when friction takes over
static const float LEAST_DEMAND = 0.7F; // the aids allow this much however hard the turn
static const float FASTEST_SPIN = 30;   // rad/s

typedef struct {
    lanes x, y;
} pair;

// The wheels' effect on the body, summed in its axes.
typedef struct {
    pair force;
    lanes torque;
    lanes push;   // drive that the brakes on the same wheel do not cancel
    lanes resist; // braking that the drive does not
    lanes hold;   // all the braking that the tyres can pass on
} totals;

typedef struct {
    const cb_tyre_tune *tune;
    cb_tyre_state *state;
    cb_tyre_tick *tick;
    int axle_count;
    float h;
} vehicles;

static inline lanes toward(lanes value, lanes target, lanes step)
{
    return choose(size_of(target - value) <= step, target, value + sign_of(target - value) * step);
}

static inline lanes slowed(lanes speed, lanes loss)
{
    return speed - within(speed, loss);
}

static inline lanes snapped(lanes value)
{
    return choose(size_of(value) < TINY, all(0), value);
}

static inline pair to_local(pair v, pair forward)
{
    return (pair){v.x * forward.x + v.y * forward.y, v.y * forward.x - v.x * forward.y};
}

static inline pair to_parent(pair v, pair forward)
{
    return (pair){v.x * forward.x - v.y * forward.y, v.x * forward.y + v.y * forward.x};
}

static inline void follow_controls(const vehicles *v)
{
    cb_tyre_state *s = v->state;
    const cb_tyre_tick *want = v->tick;
    s->steer_angle = toward(s->steer_angle, want->steer * v->tune->steer_lock, v->tune->steer_step);
    s->throttle = choose(s->direction == want->direction, s->throttle, all(0));
    s->direction = want->direction;
    s->throttle = toward(s->throttle, want->throttle, v->tune->throttle_step);
    s->brake = toward(s->brake, want->brake, v->tune->brake_step);
    s->handbrake = toward(s->handbrake, want->handbrake, v->tune->brake_step);
}

// Load moves along and across the body with its acceleration. None goes below zero, and together
// they always carry the weight.
static inline void share_load(const vehicles *v)
{
    lanes loads[CB_MOST_AXLES];
    lanes sum = all(0);
    for (int i = 0; i < v->axle_count; i++) {
        const cb_tyre_axle_tune *axle = &v->tune->axles[i];
        loads[i] = greater(axle->rest_load + axle->pitch_transfer * v->state->surge, all(0));
        sum += loads[i];
    }
    lanes scale = v->tune->weight / greater(sum, all(TINY));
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
    lanes direction = v->state->direction;
    lanes ground = wheel->ground_speed;
    lanes free_gain = v->h * v->tune->per_wheel_mass;
    lanes easing = 1 / (1 + free_gain * damping);
    lanes gain = free_gain * easing;
    lanes coasting = (wheel->tread_speed + free_gain * damping * ground) * easing;
    lanes driven = coasting + gain * direction * in->drive;

    // Traction control and the motor's speed limit only ever take drive away.
    lanes motor_top = choose(direction > 0, v->tune->max_speed, v->tune->reverse_speed);
    lanes top = lesser(motor_top, direction * ground + in->drive_slip);
    lanes capped = lesser(direction * slowed(driven, gain * in->brake), top);
    lanes tread = direction * greater(direction * slowed(coasting, gain * in->brake), capped);

    // Anti-lock only ever takes braking away.
    lanes travel = sign_of(ground);
    lanes released = travel * slowed(driven, gain * in->passive);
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
                               cb_tyre_wheel_state *wheel, const cb_tyre_ground *ground,
                               totals *sum)
{
    const cb_tyre_tune *tune = v->tune;
    const cb_tyre_state *s = v->state;
    lanes speed = size_of(wheel->ground_speed);
    lanes peak = axle->grip * ground->grip * wheel->load;

    // Force per m/s of slip. Near rest it is capped at what would stop the slip in one substep.
    lanes firmness =
        lesser(axle->stiffness * wheel->load / greater(speed, all(CRAWL)), axle->firmest);
    lanes demand_per_slip = greater(firmness / greater(peak, all(TINY)), all(TINY));
    lanes slip_per_demand = 1 / demand_per_slip;
    lanes side_demand = demand_per_slip * wheel->side_speed;

    lanes motor_speed = greater(greater(size_of(wheel->tread_speed), speed), all(CRAWL));
    lanes rolling = wheel->load * (tune->rolling_resistance + ground->rolling_resistance +
                                   ground->drag * speed * (float)(1 / CB_GRAVITY));
    lanes handbrake = s->handbrake * axle->handbrake_force;
    wheel_inputs in = {
        .drive =
            s->throttle * axle->drive_share * lesser(tune->max_force, tune->power / motor_speed),
        .brake = greater(s->brake * axle->brake_force, handbrake) + rolling,
        .passive = handbrake + rolling,
        .drive_slip = spare_demand(axle->drive_demand, side_demand) * slip_per_demand,
        .brake_slip = spare_demand(axle->brake_demand, side_demand) * slip_per_demand,
    };
    sum->push += lesser(greater(in.drive - in.brake, all(0)), peak);
    sum->resist += lesser(greater(in.brake - in.drive, all(0)), peak);
    sum->hold += lesser(in.brake, peak);

    wheel->tread_speed =
        spin_wheel(v, wheel, &in, firmness * saturation(wheel->demand * wheel->demand));

    lanes slip = wheel->tread_speed - wheel->ground_speed;
    lanes demand_squared =
        demand_per_slip * slip * demand_per_slip * slip + side_demand * side_demand;
    wheel->demand = root(demand_squared);
    lanes damping = firmness * saturation(demand_squared);
    return (pair){damping * slip, -damping * wheel->side_speed};
}

static inline void add_axle(const vehicles *v, int index, pair velocity, totals *sum)
{
    const cb_tyre_axle_tune *axle = &v->tune->axles[index];
    lanes yaw_rate = v->tick->motion.yaw_rate;
    lanes angle = v->state->steer_angle * axle->steer_share;
    pair centre = {cosine(angle), sine(angle)};

    for (int side = CB_LEFT; side <= CB_RIGHT; side++) {
        cb_tyre_wheel_state *wheel = &v->state->axles[index][side];
        float leftward = side == CB_LEFT ? 1 : -1;
        pair at = {axle->x, leftward * axle->half_track};

        // Ackermann: cot(wheel) = cot(centre) -+ (track / 2) / wheelbase.
        lanes run = centre.x - leftward * axle->ackermann * centre.y;
        lanes scale = 1 / root(run * run + centre.y * centre.y);
        pair facing = {run * scale, centre.y * scale};
        wheel->steer_sine = facing.y;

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

// A tyre that acts as a damper never quite stops the body, and lets it creep under a held brake.
// So the last of the motion is taken out by plain friction, which ends at exactly zero. Returns
// where that applies, and the share of the motion that is kept there.
static inline lane_mask settle(const vehicles *v, const totals *sum, lanes *kept)
{
    const cb_tyre_motion *m = &v->tick->motion;
    lanes pace =
        root(m->vx * m->vx + m->vy * m->vy + m->yaw_rate * m->yaw_rate * v->tune->gyration_squared);
    lanes loss = sum->hold * v->tune->per_mass * v->h;
    *kept = choose(pace > STILL, greater(pace - loss, all(0)) / greater(pace, all(STILL)), all(0));
    return (sum->resist >= sum->push) & (pace <= greater(SETTLE_STEPS * loss, all(STILL)));
}

// A spring and damper that leans toward `target`.
static inline void lean(const vehicles *v, lanes *angle, lanes *rate, lanes target)
{
    lanes pull = v->tune->spring * (target - *angle);
    *rate = (*rate + v->h * pull) / (1 + v->h * v->tune->damper);
    *angle += v->h * *rate;
    lane_mask resting = (size_of(*angle) < 100 * TINY) & (size_of(*rate) < 100 * TINY);
    *angle = choose(resting, all(0), *angle);
    *rate = choose(resting, all(0), *rate);
}

static inline void substep(const vehicles *v)
{
    const cb_tyre_tune *tune = v->tune;
    cb_tyre_state *s = v->state;
    cb_tyre_motion *m = &v->tick->motion;
    pair forward = {v->tick->forward_x, v->tick->forward_y};
    pair before = {m->vx, m->vy};

    follow_controls(v);
    share_load(v);
    totals sum = {0};
    for (int i = 0; i < v->axle_count; i++)
        add_axle(v, i, to_local(before, forward), &sum);

    lanes kept;
    lane_mask settling = settle(v, &sum, &kept);
    for (int i = 0; i < v->axle_count; i++) {
        for (int side = CB_LEFT; side <= CB_RIGHT; side++)
            s->axles[i][side].tread_speed *= choose(settling, kept, all(1));
    }

    // Drag as dv/dt = -k |v| v integrates exactly to v / (1 + k |v| h).
    lanes speed = root(before.x * before.x + before.y * before.y);
    lanes air = 1 / (1 + tune->drag * tune->per_mass * speed * v->h);
    pair force = to_parent(sum.force, forward);
    lanes spun = within(m->yaw_rate + v->h * sum.torque * tune->per_inertia, all(FASTEST_SPIN));
    m->vx = snapped(choose(settling, m->vx * kept, m->vx * air + v->h * force.x * tune->per_mass));
    m->vy = snapped(choose(settling, m->vy * kept, m->vy * air + v->h * force.y * tune->per_mass));
    m->yaw_rate = snapped(choose(settling, m->yaw_rate * kept, spun));

    pair change = to_local((pair){m->vx - before.x, m->vy - before.y}, forward);
    s->surge = snapped(s->surge + tune->load_follow * (change.x * (1 / v->h) - s->surge));
    s->sway = snapped(s->sway + tune->load_follow * (change.y * (1 / v->h) - s->sway));
    lean(v, &s->pitch, &s->pitch_rate, tune->pitch_gain * s->surge);
    lean(v, &s->roll, &s->roll_rate, tune->roll_gain * s->sway);

    lanes turn = v->h * m->yaw_rate;
    m->shift_x += v->h * m->vx;
    m->shift_y += v->h * m->vy;
    m->turn += turn;
    forward = to_parent(forward, (pair){cosine(turn), sine(turn)});
    v->tick->forward_x = forward.x;
    v->tick->forward_y = forward.y;
}

void KERNEL_NAME(CB_LANES)(cb_tyre_block *block, cb_row *tick_rows, int count, int substeps,
                           float h)
{
    int axles = block->axle_count;
    for (int first = 0; first < count; first += CB_LANES) {
        cb_tyre_tune tune;
        cb_tyre_state state;
        cb_tyre_tick tick;
        load_rows(&tune, block->tune, CB_USED(cb_tyre_tune, axles), first);
        load_rows(&state, block->state, CB_USED(cb_tyre_state, axles), first);
        load_rows(&tick, tick_rows, CB_USED(cb_tyre_tick, axles), first);

        vehicles v = {&tune, &state, &tick, axles, h};
        for (int i = 0; i < substeps; i++)
            substep(&v);

        store_rows(block->state, &state, CB_USED(cb_tyre_state, axles), first);
        store_rows(tick_rows, &tick.motion, sizeof tick.motion, first);
    }
}
