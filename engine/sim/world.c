#include "sim/world_private.h"

cb_world_def cb_default_world_def(const cb_terrain *terrain)
{
    return (cb_world_def){.terrain = terrain, .simd = cb_simd_widest(), .substeps = 4};
}

cb_world *cb_world_create(const cb_world_def *def)
{
    cb_world *world = cb_alloc(1, sizeof *world);
    world->terrain = def->terrain;
    world->circuit = def->circuit;
    world->free_slot = -1;
    world->tyres = cb_tyre_batch_create(def->simd, def->substeps, CB_TICK_SECONDS);
    world->moved = true;
    return world;
}

void cb_world_destroy(cb_world *world)
{
    if (!world)
        return;
    CB_EACH(spec, world->specs)
        free(spec->def);
    free(world->specs.items);
    free(world->slots.items);
    free(world->vehicles.items);
    cb_tyre_batch_destroy(world->tyres);
    free(world->notes.items);
    free(world->movers.items);
    cb_crowd_free(&world->crowd);
    free(world->contacts.items);
    free(world->collisions.items);
    free(world);
}

static const cb_vehicle_def *find_spec(const cb_world *world, uint64_t key)
{
    CB_EACH(spec, world->specs) {
        if (spec->key == key)
            return spec->def;
    }
    return NULL;
}

bool cb_world_add_spec(cb_world *world, uint64_t key, const cb_vehicle_def *def, cb_error *error)
{
    if (find_spec(world, key))
        return cb_fail(error, "the world already has a spec with this key");
    if (!cb_check_vehicle_def(def, error))
        return false;
    CB_PUSH(world->specs, (cb_spec){key, cb_copy(def, sizeof *def)});
    return true;
}

static int index_of(const cb_world *world, const cb_vehicle *vehicle)
{
    return (int)(vehicle - world->vehicles.items);
}

cb_vehicle *cb_world_admit(cb_world *world, const cb_vehicle *vehicle)
{
    const cb_vehicle_def *def = find_spec(world, vehicle->spec_key);
    if (!def)
        return NULL;
    CB_PUSH(world->vehicles, *vehicle);
    CB_PUSH(world->notes, (cb_vehicle_notes){def, vehicle->pose});
    cb_tyre_batch_add(world->tyres, def);
    world->moved = true;
    return &world->vehicles.items[world->vehicles.count - 1];
}

static cb_vehicle_id claim_slot(cb_world *world, int index)
{
    int32_t slot = world->free_slot;
    if (slot < 0) {
        slot = world->slots.count;
        CB_PUSH(world->slots, (cb_slot){0, -1});
    }
    cb_slot *claimed = &world->slots.items[slot];
    world->free_slot = claimed->index;
    claimed->index = index;
    return (cb_vehicle_id){(uint32_t)slot, ++claimed->generation};
}

cb_vehicle *cb_world_spawn(cb_world *world, uint64_t spec_key, cb_placement at, cb_error *error)
{
    if (world->vehicles.count == CB_MOST_VEHICLES) {
        cb_fail(error, "the world is full: it holds %d vehicles", CB_MOST_VEHICLES);
        return NULL;
    }
    cb_vehicle *vehicle = cb_world_admit(world, &(cb_vehicle){.spec_key = spec_key});
    if (!vehicle) {
        cb_fail(error, "the world has no spec with this key");
        return NULL;
    }
    vehicle->id = claim_slot(world, index_of(world, vehicle));
    vehicle->number = ++world->spawned;
    cb_world_place(world, vehicle, at);
    return vehicle;
}

void cb_world_place(cb_world *world, cb_vehicle *vehicle, cb_placement at)
{
    int index = index_of(world, vehicle);
    vehicle->pose = (cb_pose){at.pose.position, cb_wrap_angle(at.pose.heading)};
    vehicle->forward = cb_direction(vehicle->pose.heading);
    vehicle->velocity = cb_scale(vehicle->forward, at.speed);
    vehicle->yaw_rate = 0;
    if (world->circuit)
        vehicle->station =
            cb_circuit_locate(world->circuit, at.pose.position, vehicle->forward, at.near_distance);
    cb_tyre_batch_reset(world->tyres, index, at.speed);
    world->notes.items[index].earlier = vehicle->pose;
    world->moved = true;
}

void cb_world_remove(cb_world *world, cb_vehicle *vehicle)
{
    int index = index_of(world, vehicle);
    cb_vehicle_id removed = vehicle->id;
    *vehicle = world->vehicles.items[--world->vehicles.count];
    world->notes.items[index] = world->notes.items[--world->notes.count];
    cb_tyre_batch_remove(world->tyres, index);
    world->slots.items[vehicle->id.slot].index = index;

    world->slots.items[removed.slot] = (cb_slot){removed.generation + 1, world->free_slot};
    world->free_slot = (int32_t)removed.slot;
    world->moved = true;
}

int64_t cb_world_tick(const cb_world *world)
{
    return world->tick;
}

const cb_collision *cb_world_collisions(const cb_world *world, int *count)
{
    *count = world->collisions.count;
    return world->collisions.items;
}

// -1 if it is gone.
static int index_for(const cb_world *world, cb_vehicle_id id)
{
    if (id.slot >= (uint32_t)world->slots.count || id.generation % 2 == 0)
        return -1;
    cb_slot slot = world->slots.items[id.slot];
    return slot.generation == id.generation ? slot.index : -1;
}

cb_vehicle *cb_world_find(cb_world *world, cb_vehicle_id id)
{
    int index = index_for(world, id);
    return index < 0 ? NULL : &world->vehicles.items[index];
}

const cb_vehicle *cb_world_vehicles(const cb_world *world, int *count)
{
    *count = world->vehicles.count;
    return world->vehicles.items;
}

const cb_vehicle_def *cb_world_def_of(const cb_world *world, const cb_vehicle *vehicle)
{
    return world->notes.items[index_of(world, vehicle)].def;
}

cb_chassis cb_world_chassis(const cb_world *world, const cb_vehicle *vehicle)
{
    return cb_tyre_batch_chassis(world->tyres, index_of(world, vehicle));
}

cb_wheel cb_world_wheel(const cb_world *world, const cb_vehicle *vehicle, int wheel)
{
    return cb_tyre_batch_wheel(world->tyres, index_of(world, vehicle), wheel, vehicle,
                               world->terrain);
}

cb_pose cb_world_pose_between(const cb_world *world, const cb_vehicle *vehicle, double share)
{
    cb_pose earlier = world->notes.items[index_of(world, vehicle)].earlier;
    return (cb_pose){
        cb_between(earlier.position, vehicle->pose.position, share),
        earlier.heading + share * cb_wrap_angle(vehicle->pose.heading - earlier.heading),
    };
}

bool cb_world_cast_ray(cb_world *world, cb_ray ray, cb_vehicle_id ignored, cb_hit *hit)
{
    cb_world_update_movers(world);

    *hit = (cb_hit){0};
    bool wall = cb_ray_hits_walls(world->terrain, &ray, &hit->normal);
    int mover = cb_ray_hits_movers(&world->crowd, world->movers.items, index_for(world, ignored),
                                   &ray, &hit->normal);
    if (mover >= 0)
        hit->vehicle = world->vehicles.items[mover].id;
    hit->distance = ray.range;
    hit->position = cb_along(ray.origin, ray.direction, ray.range);
    return wall || mover >= 0;
}

cb_crowd_search cb_world_find_in(cb_world *world, cb_bounds area)
{
    cb_world_update_movers(world);
    return cb_crowd_find(&world->crowd, area);
}
