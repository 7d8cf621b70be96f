// The inside of a world, for world.c, step.c and snapshot.c alone.
#pragma once

#include "sim/collision/contacts.h"
#include "sim/tyre/batch.h"
#include "sim/world.h"

typedef struct {
    uint64_t key;
    cb_vehicle_def *def;
} cb_spec;

typedef struct {
    uint32_t generation; // odd while in use
    int32_t index;       // into the vehicles while in use, else the next free slot or -1
} cb_slot;

// What is known about a vehicle besides its state.
typedef struct {
    const cb_vehicle_def *def;
    cb_pose earlier; // before the last step
} cb_vehicle_notes;

struct cb_world {
    const cb_terrain *terrain;
    const cb_circuit *circuit;
    CB_ARRAY(cb_spec) specs;

    // State. vehicles[i] rides in lane i of the batch.
    int64_t tick;
    uint32_t spawned;
    int32_t free_slot;
    CB_ARRAY(cb_slot) slots;
    CB_ARRAY(cb_vehicle) vehicles;
    cb_tyre_batch *tyres;

    // Derived. The movers and the crowd are brought up to date when they are next needed.
    CB_ARRAY(cb_vehicle_notes) notes;
    CB_ARRAY(cb_mover) movers;
    cb_crowd crowd;
    bool moved;
    cb_contacts contacts;
    CB_ARRAY(cb_collision) collisions;
};

// Appends the vehicle, at rest on its springs. NULL if its spec is unknown.
cb_vehicle *cb_world_admit(cb_world *world, const cb_vehicle *vehicle);
void cb_world_update_movers(cb_world *world);
