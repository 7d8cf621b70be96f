#include "content/garage.h"

#include "base/hash.h"
#include "content/looks.h"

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

static float rate_or_instant(const cb_value *record, const char *key)
{
    return cb_has(record, key) ? cb_get_float(record, key) : INFINITY;
}

static cb_vehicle_def build_def(const cb_value *spec)
{
    const cb_value *axles = cb_get(spec, "axles");
    const cb_value *steering = cb_get(spec, "steering");
    const cb_value *motor = cb_get(spec, "motor");
    const cb_value *suspension = cb_get(spec, "suspension");
    cb_vehicle_def def = {
        .mass = cb_get_float(spec, "mass"),
        .yaw_inertia = cb_get_float(spec, "yaw_inertia"),
        .cg_height = cb_get_float(spec, "cg_height"),
        .length = cb_get_float(spec, "length"),
        .width = cb_get_float(spec, "width"),
        .height = cb_get_float(spec, "height"),
        .bounce = cb_get_float(spec, "bounce"),
        .axle_count = axles->children.count,
        .grip = cb_get_float(spec, "grip"),
        .steer_lock = cb_get_radians(steering, "lock_deg"),
        .steer_rate = cb_get_radians(steering, "rate_deg"),
        .throttle_rate = rate_or_instant(cb_get(spec, "pedals"), "throttle_rate"),
        .brake_rate = rate_or_instant(cb_get(spec, "pedals"), "brake_rate"),
        .power = cb_get_float(motor, "power"),
        .max_force = cb_get_float(motor, "max_force"),
        .max_speed = cb_get_float(motor, "max_speed"),
        .reverse_speed = cb_get_float(motor, "reverse_speed"),
        .brake_force = cb_get_float(spec, "brake_force"),
        .handbrake_force = cb_get_float(spec, "handbrake_force"),
        .anti_lock = cb_get_boolean(spec, "anti_lock"),
        .traction_control = cb_get_boolean(spec, "traction_control"),
        .drag = cb_get_float(spec, "drag"),
        .rolling_resistance = cb_get_float(spec, "rolling_resistance"),
        .spring_frequency = cb_get_float(suspension, "frequency"),
        .spring_damping = cb_get_float(suspension, "damping"),
        .pitch_per_g = cb_get_radians(suspension, "pitch_deg"),
        .roll_per_g = cb_get_radians(suspension, "roll_deg"),
    };
    for (int i = 0; i < cb_mini(def.axle_count, CB_MOST_AXLES); i++) {
        const cb_value *axle = cb_at(axles, i);
        def.axles[i] = (cb_axle_def){
            .x = cb_get_float(axle, "x"),
            .track = cb_get_float(axle, "track"),
            .wheel_radius = cb_get_float(axle, "wheel_radius"),
            .steer = cb_get_float(axle, "steer"),
            .drive = cb_get_float(axle, "drive"),
            .brake = cb_get_float(axle, "brake"),
            .cornering_stiffness = cb_get_float(axle, "cornering_stiffness"),
            .grip = cb_get_float(axle, "grip"),
        };
    }
    return def;
}

const cb_vehicle_kind *cb_garage_add(cb_garage *garage, const char *id, const cb_value *spec,
                                     cb_error *error)
{
    cb_vehicle_def def = build_def(spec);
    if (!cb_world_add_spec(garage->world, cb_hash_string(id), &def, error))
        return NULL;
    cb_vehicle_kind *kind = cb_alloc(1, sizeof *kind);
    *kind = (cb_vehicle_kind){cb_copy_string(id), cb_hash_string(id),
                              cb_build_model(cb_get(spec, "model")),
                              cb_build_colour(cb_get(spec, "color"))};
    CB_PUSH(garage->kinds, kind);
    return kind;
}

const cb_vehicle_kind *cb_garage_find(const cb_garage *garage, uint64_t key)
{
    CB_EACH(kind, garage->kinds) {
        if ((*kind)->key == key)
            return *kind;
    }
    return NULL;
}
