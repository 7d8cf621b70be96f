// The kinds of vehicle that a run has used, built from their checked specs and added to its world.
//
// The garage owns them, and each stays where it is until the garage is destroyed. It borrows the
// world.
#pragma once

#include "audio/hearing.h"
#include "base/value.h"
#include "render/model.h"
#include "sim/world.h"

typedef struct cb_garage cb_garage;

typedef struct {
    char *id;
    uint64_t key; // the world's name for it, which depends only on the id
    cb_model *model;
    cb_colour paint;
    cb_timbre timbre;
} cb_vehicle_kind;

cb_garage *cb_garage_create(cb_world *world);
void cb_garage_destroy(cb_garage *garage);

// NULL if the world refuses the spec. One that it has is changed; see cb_world_add_spec.
const cb_vehicle_kind *cb_garage_add(cb_garage *garage, const char *id, const cb_value *spec,
                                     cb_error *error);

// In the order they were added, from zero; NULL after the last.
const cb_vehicle_kind *cb_garage_at(const cb_garage *garage, int index);
// NULL if it has not been added. The key is cb_hash_string of the id.
const cb_vehicle_kind *cb_garage_find(const cb_garage *garage, uint64_t key);
