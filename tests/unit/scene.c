#include "scene.h"

#include "unit.h"

cb_terrain *asphalt(void)
{
    cb_terrain *terrain = cb_terrain_create();
    cb_terrain_add_surface(terrain, (cb_surface){.grip = 1});
    return terrain;
}

scene open_scene(cb_terrain *terrain)
{
    cb_world_def def = cb_default_world_def(terrain);
    return open_scene_with(terrain, def.simd, def.substeps);
}

scene open_scene_with(cb_terrain *terrain, cb_simd simd, int substeps)
{
    cb_terrain_seal(terrain);
    cb_world_def def = {.terrain = terrain, .simd = simd, .substeps = substeps};
    return (scene){terrain, cb_world_create(&def), 0};
}

void close_scene(scene *s)
{
    cb_world_destroy(s->world);
    cb_terrain_destroy(s->terrain);
}

cb_vehicle_id add_car(scene *s, const cb_vehicle_def *def, cb_vec at, double heading, double speed)
{
    cb_error error;
    assert_true(cb_world_add_spec(s->world, ++s->specs, def, &error));
    cb_placement placement = {.pose = {at, heading}, .speed = speed};
    return cb_world_spawn(s->world, s->specs, placement, &error)->id;
}

cb_vehicle *car_in(const scene *s, cb_vehicle_id id)
{
    return cb_world_find(s->world, id);
}

void run_for(const scene *s, double seconds)
{
    for (int i = 0; i < cb_round_int(seconds * CB_TICKS_PER_SECOND); i++)
        cb_world_step(s->world);
}

uint64_t hash_of(const scene *s)
{
    return cb_world_hash(s->world);
}
