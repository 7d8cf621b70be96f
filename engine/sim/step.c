// One tick of a world: free motion from the handling models, corrected by contacts and joints, then
// applied; then the ground's heights and the springs.
#include "sim/world_private.h"

static const double QUIETEST_COLLISION = 0.5; // m/s of approach
// Vehicles may drive far past the map's limit. They stop here, where cell numbers still fit an int.
static const double WORLD_EDGE = 1e7;

static cb_mover mover_for(const cb_world *world, const cb_vehicle *vehicle, const cb_rig *rig)
{
    const cb_vehicle_def *def = &rig->def;
    double mass = cb_mass_of(vehicle, def);
    bool riding = cb_is_somebody(vehicle->carrier);
    return (cb_mover){
        .position = vehicle->pose.position,
        .box = {cb_along(vehicle->pose.position, vehicle->forward, def->body_x), vehicle->forward,
                def->length / 2, def->width / 2, def->round},
        .radius = rig->radius,
        .z = riding ? cb_world_height_of(world, vehicle) : vehicle->stance.z,
        .height = def->height,
        .slope = vehicle->stance.slope,
        .step = rig->step,
        .per_mass = 1 / mass,
        .per_inertia = def->mass / (mass * def->yaw_inertia),
        .bounce = def->bounce,
        .give = 1 / def->push,
        .deck = riding ? vehicle->carrier.slot + 1 : 0,
        .ghost = vehicle->trim.ghost,
        .coupled = -1,
        .keeled = def->buoyancy == CB_FLOATS,
    };
}

void cb_world_update_movers(cb_world *world)
{
    if (!world->moved)
        return;
    world->moved = false;
    CB_RESIZE(world->movers, world->vehicles.count);
    for (int i = 0; i < world->vehicles.count; i++)
        world->movers.items[i] =
            mover_for(world, &world->vehicles.items[i], world->notes.items[i].rig);
    cb_crowd_fill(&world->crowd, world->movers.items, world->movers.count);
}

// Takes in what may have been changed since the last step.
static void prepare(cb_world *world)
{
    cb_world_update_movers(world);
    world->impacts.count = world->contacts.count = 0;
    for (int i = 0; i < world->vehicles.count; i++) {
        cb_vehicle *vehicle = &world->vehicles.items[i];
        cb_vehicle_notes *notes = &world->notes.items[i];
        cb_mover *mover = &world->movers.items[i];
        double mass = cb_mass_of(vehicle, &notes->rig->def);
        if (mover->per_mass != 1 / mass || mover->ghost != vehicle->trim.ghost)
            *mover = mover_for(world, vehicle, notes->rig);
        cb_batch_set_mass(cb_batch_of(world, i), notes->lane, mass);
        if (vehicle->controls.locked)
            vehicle->push = (cb_push){0};
        notes->earlier = vehicle->pose;
        notes->earlier_z = cb_world_height_of(world, vehicle);
        notes->earlier_velocity = vehicle->velocity;
        notes->load = (cb_tilt){0};
    }
}

static void note_collisions(cb_world *world, int first_row)
{
    for (int i = first_row; i < world->contacts.count; i++) {
        const cb_constraint *row = &world->contacts.items[i];
        if (row->impulse <= 0 || row->closing < QUIETEST_COLLISION)
            continue;
        const cb_mover *mover = &world->movers.items[row->second];
        cb_impact found = {
            .kind = CB_COLLISION,
            .vehicle = world->vehicles.items[row->second].id,
            .other =
                row->first == CB_FIXED ? (cb_vehicle_id){0} : world->vehicles.items[row->first].id,
            .position = cb_add(mover->position, row->second_arm),
            .z = mover->z,
            .speed = row->closing,
            .impulse = row->impulse,
        };
        int count = world->impacts.count;
        cb_impact *last = count > 0 ? &world->impacts.items[count - 1] : NULL;
        if (last && cb_same_vehicle(last->vehicle, found.vehicle) &&
            cb_same_vehicle(last->other, found.other)) {
            last->impulse += found.impulse;
            last->position =
                cb_between(last->position, found.position, found.impulse / last->impulse);
            last->speed = cb_max(last->speed, found.speed);
        } else {
            CB_PUSH(world->impacts, found);
        }
    }
}

static void move(cb_vehicle *vehicle, const cb_mover *mover)
{
    cb_vec position = cb_add(vehicle->pose.position, mover->shift.linear);
    vehicle->pose.position = (cb_vec){cb_clamp(position.x, -WORLD_EDGE, WORLD_EDGE),
                                      cb_clamp(position.y, -WORLD_EDGE, WORLD_EDGE)};
    if (mover->shift.angular != 0) {
        vehicle->pose.heading = cb_wrap_angle(vehicle->pose.heading + mover->shift.angular);
        vehicle->forward = cb_direction(vehicle->pose.heading);
    }
    vehicle->velocity = mover->velocity.linear;
    vehicle->yaw_rate = mover->velocity.angular;
}

static void note_touchdown(cb_world *world, int index, cb_impact_kind kind, double speed)
{
    const cb_vehicle *vehicle = &world->vehicles.items[index];
    if (speed > 0)
        CB_PUSH(world->impacts,
                (cb_impact){kind, vehicle->id, vehicle->carrier, vehicle->pose.position,
                            cb_world_height_of(world, vehicle), speed,
                            speed / world->movers.items[index].per_mass});
}

// Returns the speed at which it landed, or zero.
static double meet_ground(cb_world *world, int index)
{
    cb_vehicle *vehicle = &world->vehicles.items[index];
    cb_footwork work = cb_footwork_of(world, &world->vehicles.items[index]);
    cb_touchdown touchdown =
        cb_follow_ground(&work, world->notes.items[index].earlier, CB_TICK_SECONDS);
    note_touchdown(world, index, CB_LANDING, touchdown.landing);
    note_touchdown(world, index, CB_SPLASH, touchdown.splash);
    vehicle->push = (cb_push){0};
    return touchdown.landing;
}

// Passengers go after all the carriers have moved.
static void move_all(cb_world *world)
{
    int count = world->vehicles.count;
    cb_vehicle *vehicles = world->vehicles.items;
    for (int i = 0; i < count; i++) {
        move(&vehicles[i], &world->movers.items[i]);
        if (world->movers.items[i].deck == 0)
            meet_ground(world, i);
    }
    for (int i = 0; i < count && world->has_decks; i++) {
        int carrier = cb_index_for(world, vehicles[i].carrier);
        if (carrier >= 0)
            cb_carry(&vehicles[i], &vehicles[carrier], world->notes.items[carrier].earlier);
    }
    for (int i = 0; i < count && world->has_decks; i++)
        cb_board_or_leave(world, i, world->movers.items[i].deck == 0 ? 0 : meet_ground(world, i));
}

static void finish(cb_world *world, int index)
{
    cb_vehicle *vehicle = &world->vehicles.items[index];
    const cb_vehicle_notes *notes = &world->notes.items[index];
    const cb_mover *mover = &world->movers.items[index];
    cb_tilt waves = cb_tilt_on_waves(vehicle, notes->rig, (double)world->tick * CB_TICK_SECONDS);
    cb_tilt rest = {waves.heave + notes->load.heave, waves.pitch + notes->load.pitch,
                    waves.roll + notes->load.roll};
    bool riding = mover->deck != 0 || cb_is_somebody(vehicle->carrier);
    double rise = riding ? vehicle->stance.climb : (vehicle->stance.z - mover->z) / CB_TICK_SECONDS;
    cb_vec change = cb_sub(vehicle->velocity, notes->earlier_velocity);
    cb_flex_springs(vehicle, notes->rig, cb_scale(change, CB_TICKS_PER_SECOND), rise, rest,
                    CB_TICK_SECONDS);
    if (world->circuit)
        vehicle->station =
            cb_circuit_follow(world->circuit, vehicle->pose.position, vehicle->station.distance);
}

void cb_world_step(cb_world *world)
{
    prepare(world);
    cb_pull_on_hitches(world);
    cb_find_free_motion(world);

    cb_add_joint_rows(world);
    int joint_rows = world->contacts.count;
    cb_collide(&world->contacts, world->movers.items, world->movers.count, &world->crowd,
               world->terrain);
    cb_learn_hitch_forces(world);
    note_collisions(world, joint_rows);

    move_all(world);
    world->tick++;
    for (int i = 0; i < world->vehicles.count; i++)
        finish(world, i);
    world->moved = true;
}
