// All the vehicles with `tyre` handling, packed into blocks for the kernel.
//
// Lanes are numbered from zero with no gaps. The batch holds wheels, pedals and springs; the
// caller holds each lane's body and definition, and passes them in.
#pragma once

#include "base/bytes.h"
#include "sim/collision/mover.h"
#include "sim/map/terrain.h"
#include "sim/simd.h"
#include "sim/vehicle.h"
#include "sim/vehicle_def.h"

typedef struct cb_tyre_batch cb_tyre_batch;

cb_tyre_batch *cb_tyre_batch_create(cb_simd simd, int substeps, double tick_seconds);
void cb_tyre_batch_destroy(cb_tyre_batch *batch);

// Adds a lane after the others. The definition must outlive it.
void cb_tyre_batch_add(cb_tyre_batch *batch, const cb_vehicle_def *def);
// Moves the last lane into the gap.
void cb_tyre_batch_remove(cb_tyre_batch *batch, int lane);
void cb_tyre_batch_clear(cb_tyre_batch *batch);

// Level and straight, with the wheels rolling at `speed`.
void cb_tyre_batch_reset(cb_tyre_batch *batch, int lane, double speed);

// Works out one tick's free motion of vehicles[lane] and leaves it in movers[lane].
void cb_tyre_batch_step(cb_tyre_batch *batch, const cb_terrain *terrain, const cb_vehicle *vehicles,
                        cb_mover *movers);

cb_chassis cb_tyre_batch_chassis(const cb_tyre_batch *batch, int lane);
// Wheels count left then right, axle by axle.
cb_wheel cb_tyre_batch_wheel(const cb_tyre_batch *batch, int lane, int wheel,
                             const cb_vehicle *vehicle, const cb_terrain *terrain);

// A lane saved with another number of axles is restored as if reset at `speed`.
void cb_tyre_batch_save(const cb_tyre_batch *batch, int lane, cb_bytes *out);
void cb_tyre_batch_restore(cb_tyre_batch *batch, int lane, double speed, cb_reader *in);
