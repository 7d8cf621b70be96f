#include "content/garage.h"

#include "base/hash.h"
#include "content/looks.h"
#include "content/sound.h"
#include "content/vehicle.h"

struct cb_garage {
    cb_world *world;
    CB_ARRAY(cb_vehicle_kind *) kinds;
};

cb_garage *cb_garage_create(cb_world *world)
{
    cb_garage *garage = cb_alloc(1, sizeof *garage);
    garage->world = world;
    return garage;
}

void cb_garage_destroy(cb_garage *garage)
{
    if (!garage)
        return;
    CB_EACH(kind, garage->kinds) {
        cb_model_destroy((*kind)->model);
        free((*kind)->id);
        free(*kind);
    }
    free(garage->kinds.items);
    free(garage);
}

const cb_vehicle_kind *cb_garage_add(cb_garage *garage, const char *id, const cb_value *spec,
                                     cb_error *error)
{
    cb_vehicle_def def = cb_build_vehicle_def(spec);
    if (!cb_world_add_spec(garage->world, cb_hash_string(id), &def, error))
        return NULL;
    cb_vehicle_kind *kind = (cb_vehicle_kind *)cb_garage_find(garage, cb_hash_string(id));
    if (!kind) {
        kind = cb_alloc(1, sizeof *kind);
        *kind = (cb_vehicle_kind){.id = cb_copy_string(id), .key = cb_hash_string(id)};
        CB_PUSH(garage->kinds, kind);
    }
    cb_model_destroy(kind->model);
    kind->model = cb_build_model(cb_get(spec, "model"));
    kind->paint = cb_build_colour(cb_get(spec, "color"));
    kind->timbre = cb_build_timbre(cb_get(spec, "sound"));
    return kind;
}

const cb_vehicle_kind *cb_garage_at(const cb_garage *garage, int index)
{
    return index < garage->kinds.count ? garage->kinds.items[index] : NULL;
}

const cb_vehicle_kind *cb_garage_find(const cb_garage *garage, uint64_t key)
{
    CB_EACH(kind, garage->kinds) {
        if ((*kind)->key == key)
            return *kind;
    }
    return NULL;
}
