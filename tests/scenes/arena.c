#include "arena.h"

cb_terrain *arena_ground(double half_side, double wall)
{
    double far = half_side + wall / 2;
    cb_vec square[] = {{-far, -far}, {far, -far}, {far, far}, {-far, far}, {-far, -far}};
    cb_terrain *terrain = cb_terrain_create();
    cb_terrain_add_surface(terrain, (cb_surface){.grip = 1});
    cb_terrain_add_wall(terrain, (cb_wall_def){square, CB_COUNT(square), wall, 1, 0});
    return terrain;
}

arena arena_open(cb_terrain *terrain, cb_world_def def)
{
    cb_terrain_seal(terrain);
    def.terrain = terrain;
    return (arena){terrain, cb_world_create(&def)};
}

void arena_close(arena *scene)
{
    cb_world_destroy(scene->world);
    cb_terrain_destroy(scene->terrain);
}
