// A world's changing state as bytes. Snapshots live in memory only, so the layout is free to
// change.
#include "sim/world_private.h"

_Static_assert(sizeof(cb_vehicle) == 18 * sizeof(double), "padding in a vehicle would be hashed");

void cb_world_save(const cb_world *world, cb_bytes *out)
{
    CB_WRITE(out, world->tick);
    CB_WRITE(out, world->spawned);
    CB_WRITE(out, world->free_slot);
    CB_WRITE(out, world->slots.count);
    cb_bytes_write(out, world->slots.items, (size_t)world->slots.count * sizeof(cb_slot));
    CB_WRITE(out, world->vehicles.count);
    for (int i = 0; i < world->vehicles.count; i++) {
        CB_WRITE(out, world->vehicles.items[i]);
        cb_tyre_batch_save(world->tyres, i, out);
    }
}

static void empty(cb_world *world)
{
    world->slots.count = world->vehicles.count = world->notes.count = world->collisions.count = 0;
    world->free_slot = -1;
    world->moved = true;
    cb_tyre_batch_clear(world->tyres);
}

static bool read_state(cb_world *world, cb_reader *in, cb_error *error)
{
    int count = 0;
    CB_READ(in, world->tick);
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
        cb_tyre_batch_restore(world->tyres, i, cb_speed_of(&vehicle), in);
    }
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
