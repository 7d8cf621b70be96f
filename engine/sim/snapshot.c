// A world's changing state as bytes. Snapshots live in memory only, so the layout is free to
// change.
#include "base/hash.h"
#include "sim/handling/driveline.h"
#include "sim/world_private.h"

_Static_assert(sizeof(cb_vehicle) == 42 * sizeof(double) && sizeof(cb_foot) == 28 &&
                   sizeof(cb_joint) == 10 * sizeof(double),
               "padding would be hashed");

static uint32_t footing_size(const cb_world *world, int index)
{
    uint32_t feet = 2 * (uint32_t)world->notes.items[index].rig->def.axle_count;
    return world->vehicles.items[index].stance.uneven ? feet * sizeof(cb_foot) : 0;
}

void cb_world_save(const cb_world *world, cb_bytes *out)
{
    CB_WRITE(out, world->tick);
    CB_WRITE(out, world->sky_changes);
    CB_WRITE(out, world->spawned);
    CB_WRITE(out, world->free_slot);
    CB_WRITE(out, world->slots.count);
    cb_bytes_write(out, world->slots.items, (size_t)world->slots.count * sizeof(cb_slot));
    CB_WRITE(out, world->vehicles.count);
    for (int i = 0; i < world->vehicles.count; i++) {
        CB_WRITE(out, world->vehicles.items[i]);
        uint32_t size = footing_size(world, i);
        CB_WRITE(out, size);
        cb_bytes_write(out, &world->footings.items[i], size);
        cb_batch_save(cb_batch_of(world, i), world->notes.items[i].lane, out);
    }
    CB_WRITE(out, world->joints.count);
    cb_bytes_write(out, world->joints.items, (size_t)world->joints.count * sizeof(cb_joint));
}

uint64_t cb_world_hash(const cb_world *world)
{
    cb_bytes bytes = {0};
    cb_world_save(world, &bytes);
    uint64_t hash = cb_hash(bytes.data, bytes.size);
    cb_bytes_free(&bytes);
    return hash;
}

static void empty(cb_world *world)
{
    world->slots.count = world->vehicles.count = world->notes.count = world->movers.count = 0;
    world->footings.count = world->joints.count = world->impacts.count = 0;
    world->free_slot = -1;
    cb_note_movement(world);
    for (int i = 0; i < CB_HANDLING_COUNT; i++)
        cb_batch_clear(world->batches[i]);
}

// If its axles have been edited since, it is stood afresh where it was.
static void read_footing(cb_world *world, int index, cb_reader *in)
{
    uint32_t size = 0;
    CB_READ(in, size);
    cb_footwork work = cb_footwork_of(world, &world->vehicles.items[index]);
    if (size == footing_size(world, index)) {
        cb_reader_read(in, work.footing, size);
    } else {
        cb_reader_take(in, size);
        cb_stand(&work, work.vehicle->stance.z, true);
    }
}

// If its handling or its gearbox has been edited since, that part starts afresh at its speed.
static void read_handling(cb_world *world, int index, cb_reader *in)
{
    cb_vehicle *vehicle = &world->vehicles.items[index];
    const cb_vehicle_notes *notes = &world->notes.items[index];
    double speed = cb_speed_of(vehicle);
    if (!cb_batch_restore(cb_batch_of(world, index), notes->lane, speed, in)) {
        vehicle->springs = (cb_springs){0};
        cb_footwork work = cb_footwork_of(world, vehicle);
        cb_stand(&work, vehicle->stance.z, true);
    }
    int gears = notes->rig->def.engine.gear_count;
    if (vehicle->driveline.engaged > gears || (gears > 0 && vehicle->driveline.engaged < 1))
        vehicle->driveline = cb_driveline_at(notes->rig, speed);
}

static bool read_state(cb_world *world, cb_reader *in, cb_error *error)
{
    int count = 0;
    CB_READ(in, world->tick);
    CB_READ(in, world->sky_changes);
    CB_READ(in, world->spawned);
    CB_READ(in, world->free_slot);
    CB_READ(in, count);
    CB_RESIZE(world->slots, count);
    cb_reader_read(in, world->slots.items, (size_t)count * sizeof(cb_slot));

    CB_READ(in, count);
    for (int i = 0; i < count; i++) {
        cb_vehicle vehicle;
        CB_READ(in, vehicle);
        if (in->failed)
            break;
        if (!cb_world_admit(world, &vehicle))
            return cb_fail(error, "the snapshot has a vehicle whose spec is not loaded");
        read_footing(world, i, in);
        read_handling(world, i, in);
    }
    CB_READ(in, count);
    CB_RESIZE(world->joints, count);
    cb_reader_read(in, world->joints.items, (size_t)count * sizeof(cb_joint));
    for (int i = 0; i < world->vehicles.count && !in->failed; i++)
        world->notes.items[i].earlier_z = cb_world_height_of(world, &world->vehicles.items[i]);
    return !in->failed || cb_fail(error, "the snapshot is cut short");
}

bool cb_world_restore(cb_world *world, cb_reader *in, cb_error *error)
{
    empty(world);
    if (read_state(world, in, error))
        return true;
    empty(world);
    return false;
}

void cb_world_resettle(cb_world *world)
{
    CB_EACH(vehicle, world->vehicles) {
        cb_footwork work = cb_footwork_of(world, vehicle);
        cb_vec velocity = vehicle->velocity;
        cb_stand(&work, vehicle->stance.z, true);
        vehicle->velocity = velocity;
        vehicle->station = world->circuit
                               ? cb_circuit_locate(world->circuit, vehicle->pose.position,
                                                   vehicle->forward, vehicle->station.distance)
                               : (cb_station){0};
    }
    cb_note_movement(world);
}
