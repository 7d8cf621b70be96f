// Each vehicle's motion through one tick if nothing were in its way: what the handling kernels are
// told of the world, and what is made of their answers.
#include "sim/handling/driveline.h"
#include "sim/world_private.h"

static const double DROWNING = 0.6;  // of its height under water, where a motor stops
static const double WAVE_PUSH = 0.2; // of what would slide it down the water's slope

// A kernel works in the plane of the ground, where a metre up the slope is more than on the map.
static cb_vec stretched(cb_vec v, cb_vec slope, double factor)
{
    cb_vec uphill = cb_unit(slope);
    return cb_along(v, uphill, (factor - 1) * cb_dot(v, uphill));
}

static double secant_of(cb_vec slope)
{
    return sqrt(1 + cb_dot(slope, slope));
}

static void gather_ground(const cb_world *world, const cb_vehicle *vehicle, const cb_rig *rig,
                          cb_lane_tick *tick)
{
    static const cb_surface PLAIN = {.grip = 1};
    bool plain = rig->def.buoyancy == CB_HOVERS || cb_is_somebody(vehicle->carrier);
    float grip = (float)(vehicle->trim.grip_scale * world->weather_grip);
    tick->ground = (cb_lane_ground){0};
    for (int foot = 0; foot < 2 * rig->def.axle_count; foot++) {
        float contact = 1;
        int under = cb_surface_under(world, vehicle, foot, &contact);
        const cb_surface *surface = plain ? &PLAIN : cb_terrain_surface(world->terrain, under);
        cb_lane_ground ground = {surface->grip * grip, surface->rolling_resistance, surface->drag,
                                 contact};
        tick->axles[foot / 2][foot % 2] = ground;
        tick->ground.grip += ground.grip;
        tick->ground.rolling_resistance += ground.rolling_resistance;
        tick->ground.drag += ground.drag;
        tick->ground.contact += contact;
    }
    float feet = (float)(2 * rig->def.axle_count);
    tick->ground =
        (cb_lane_ground){tick->ground.grip / feet, tick->ground.rolling_resistance / feet,
                         tick->ground.drag / feet, tick->ground.contact / feet};
}

static void gather_controls(cb_vehicle *vehicle, const cb_rig *rig, cb_lane_tick *tick)
{
    const cb_controls *controls = &vehicle->controls;
    const cb_stance *stance = &vehicle->stance;
    tick->steer = (float)controls->steer;
    tick->throttle = (float)controls->throttle;
    tick->brake = (float)controls->brake;
    tick->handbrake = (float)controls->handbrake;
    tick->direction = controls->reverse ? -1 : 1;
    tick->locked = controls->locked ? 1 : 0;
    tick->drive = cb_run_driveline(vehicle, rig, CB_TICK_SECONDS);
    if (!rig->def.swims && stance->depth > 0 && -stance->z > DROWNING * rig->def.height)
        tick->drive.force = 0;
    float water = rig->def.buoyancy == CB_FLOATS ? stance->depth : 0;
    if (rig->def.swims && stance->depth > 0)
        water = (float)-stance->z;
    tick->afloat = cb_clampf(water / cb_maxf(rig->def.draft, 1e-3F), 0, 1);
}

static cb_vec wave_push(const cb_world *world, const cb_vehicle *vehicle, const cb_rig *rig)
{
    cb_tilt waves = cb_tilt_on_waves(vehicle, rig, (double)world->tick * CB_TICK_SECONDS);
    return cb_scale(cb_to_world((cb_vec){waves.pitch, waves.roll}, vehicle->forward),
                    -WAVE_PUSH * CB_GRAVITY);
}

static void gather(void *context, int index, cb_lane_tick *tick)
{
    cb_world *world = context;
    cb_vehicle *vehicle = &world->vehicles.items[index];
    cb_vehicle_notes *notes = &world->notes.items[index];
    const cb_rig *rig = notes->rig;
    gather_controls(vehicle, rig, tick);
    gather_ground(world, vehicle, rig, tick);

    double mass = cb_mass_of(vehicle, &rig->def);
    double gravity = cb_max(CB_GRAVITY - vehicle->push.lift / mass, 0);
    cb_vec push = cb_scale(vehicle->push.force, 1 / mass);
    cb_vec velocity = vehicle->velocity;
    cb_vec forward = vehicle->forward;
    double yaw_rate = vehicle->yaw_rate;
    const cb_vehicle *carrier = cb_world_find(world, vehicle->carrier);
    if (carrier) {
        velocity = cb_sub(velocity, cb_velocity_at(carrier, vehicle->pose.position));
        yaw_rate -= carrier->yaw_rate;
    }
    notes->slope = (cb_vec){0, 0};
    if (vehicle->stance.uneven) {
        notes->slope = cb_bearing_slope(&world->footings.items[index], rig);
        double secant = secant_of(notes->slope);
        velocity = stretched(velocity, notes->slope, secant);
        forward = cb_unit(stretched(forward, notes->slope, secant));
        gravity /= secant;
        if (rig->def.handling != CB_WALKER)
            push = cb_add(cb_along(push, notes->slope, -gravity), wave_push(world, vehicle, rig));
    }
    tick->motion = (cb_lane_motion){
        .vx = (float)velocity.x, .vy = (float)velocity.y, .yaw_rate = (float)yaw_rate};
    tick->forward_x = (float)forward.x;
    tick->forward_y = (float)forward.y;
    tick->push_x = (float)push.x;
    tick->push_y = (float)push.y;
    tick->push_turn = (float)(vehicle->push.torque * rig->def.mass / (mass * rig->def.yaw_inertia));
    tick->gravity = (float)gravity;
}

static void scatter(void *context, int index, const cb_lane_motion *motion)
{
    cb_world *world = context;
    cb_mover *mover = &world->movers.items[index];
    cb_vec slope = world->notes.items[index].slope;
    mover->velocity = (cb_twist){{motion->vx, motion->vy}, motion->yaw_rate};
    mover->shift = (cb_twist){{motion->shift_x, motion->shift_y}, motion->turn};
    world->vehicles.items[index].driveline.wheel_speed = motion->wheel_speed;
    if (slope.x != 0 || slope.y != 0) {
        mover->velocity.linear = stretched(mover->velocity.linear, slope, 1 / secant_of(slope));
        mover->shift.linear = stretched(mover->shift.linear, slope, 1 / secant_of(slope));
    }
}

void cb_find_free_motion(cb_world *world)
{
    world->weather_grip = cb_weather_grip(cb_world_sky(world));
    for (int i = 0; i < CB_HANDLING_COUNT; i++)
        cb_batch_step(world->batches[i], &(cb_bodies){world, gather, scatter});
}
