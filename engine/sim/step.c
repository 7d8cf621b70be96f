// One tick of a world: free motion from the handling model, corrected by collision, then applied.
#include "sim/world_private.h"

static const double QUIETEST_COLLISION = 0.5; // m/s of approach
// Vehicles may drive far past the map's limit. They stop here, where cell numbers still fit an int.
static const double WORLD_EDGE = 1e7;

void cb_world_update_movers(cb_world *world)
{
    if (!world->moved)
        return;
    world->moved = false;
    CB_RESIZE(world->movers, world->vehicles.count);
    for (int i = 0; i < world->vehicles.count; i++) {
        const cb_vehicle *vehicle = &world->vehicles.items[i];
        const cb_vehicle_def *def = world->notes.items[i].def;
        double offset = cb_body_offset(def);
        cb_vec half = {def->length / 2, def->width / 2};
        world->movers.items[i] = (cb_mover){
            .position = vehicle->pose.position,
            .box = {cb_along(vehicle->pose.position, vehicle->forward, offset), vehicle->forward,
                    half.x, half.y},
            .radius = cb_length((cb_vec){half.x + fabs(offset), half.y}),
            .height = def->height,
            .per_mass = 1.0 / def->mass,
            .per_inertia = 1.0 / def->yaw_inertia,
            .bounce = def->bounce,
        };
    }
    cb_crowd_fill(&world->crowd, world->movers.items, world->movers.count);
}

static void note_collisions(cb_world *world)
{
    world->collisions.count = 0;
    CB_EACH(row, world->contacts) {
        if (row->impulse <= 0 || row->closing < QUIETEST_COLLISION)
            continue;
        cb_collision found = {
            .vehicle = world->vehicles.items[row->second].id,
            .other =
                row->first == CB_FIXED ? (cb_vehicle_id){0} : world->vehicles.items[row->first].id,
            .position = cb_add(world->movers.items[row->second].position, row->second_arm),
            .speed = row->closing,
            .impulse = row->impulse,
        };
        int count = world->collisions.count;
        cb_collision *last = count > 0 ? &world->collisions.items[count - 1] : NULL;
        if (last && cb_same_vehicle(last->vehicle, found.vehicle) &&
            cb_same_vehicle(last->other, found.other)) {
            last->impulse += found.impulse;
            last->position =
                cb_between(last->position, found.position, found.impulse / last->impulse);
            last->speed = cb_max(last->speed, found.speed);
        } else {
            CB_PUSH(world->collisions, found);
        }
    }
}

static void move(const cb_world *world, cb_vehicle *vehicle, const cb_mover *mover)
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
    if (world->circuit)
        vehicle->station =
            cb_circuit_follow(world->circuit, vehicle->pose.position, vehicle->station.distance);
}

void cb_world_step(cb_world *world)
{
    cb_world_update_movers(world);
    cb_tyre_batch_step(world->tyres, world->terrain, world->vehicles.items, world->movers.items);
    cb_collide(&world->contacts, world->movers.items, world->movers.count, &world->crowd,
               world->terrain);
    note_collisions(world);
    for (int i = 0; i < world->vehicles.count; i++) {
        world->notes.items[i].earlier = world->vehicles.items[i].pose;
        move(world, &world->vehicles.items[i], &world->movers.items[i]);
    }
    world->moved = true;
    world->tick++;
}
