// The world's methods that only change what is seen: cameras and particles.
#include "script/api/api.h"
#include "script/data/values.h"
#include "script/stage/private.h"

enum { ORDER = 2, MOST_BURSTS = 256 };

static cb_shot *shot_for(cb_stage *stage, int player)
{
    return &stage->saved.shots[player - 1];
}

int cb_world_follow(lua_State *L)
{
    cb_stage *stage = cb_lua_check_world(L, CB_AS_MODE, "move the camera");
    cb_shot *shot = shot_for(stage, cb_lua_optional_player(L, 3));
    shot->followed = lua_isnoneornil(L, 2) ? (cb_vehicle_id){0} : cb_lua_check_car(L, 2)->id;
    shot->fixed = false;
    return 0;
}

int cb_world_camera(lua_State *L)
{
    cb_stage *stage = cb_lua_check_world(L, CB_AS_MODE, "move the camera");
    cb_lua_check_call(L, "camera", ORDER);
    cb_shot *shot = shot_for(stage, (int)cb_lua_get_number(L, ORDER, "player", 1));
    bool follows = lua_getfield(L, ORDER, "follow") != LUA_TNIL;
    shot->followed = follows ? cb_lua_check_car(L, lua_gettop(L))->id : (cb_vehicle_id){0};
    shot->fixed = lua_getfield(L, ORDER, "x") != LUA_TNIL;
    shot->point =
        (cb_vec){cb_lua_get_number(L, ORDER, "x", 0), cb_lua_get_number(L, ORDER, "y", 0)};
    shot->lead = (float)cb_lua_get_number(L, ORDER, "lead", 0);
    shot->pan = (float)cb_lua_get_number(L, ORDER, "pan", 0);
    shot->zoom = (uint32_t)cb_lua_get_number(L, ORDER, "zoom", 1);
    return 0;
}

int cb_world_shake(lua_State *L)
{
    static const double WILDEST = 5; // metres
    cb_stage *stage = cb_lua_check_world(L, CB_AS_MODE | CB_AS_PART, "shake the camera");
    double metres = cb_clamp(cb_lua_check_finite(L, 2), 0, WILDEST);
    int only = lua_isnoneornil(L, 3) ? 0 : cb_lua_optional_player(L, 3);
    for (int i = 0; i < CB_MOST_PLAYERS; i++) {
        if (!only || only == i + 1)
            stage->shakes[i] = cb_max(stage->shakes[i], metres);
    }
    return 0;
}

int cb_world_particles(lua_State *L)
{
    cb_stage *stage = cb_lua_check_world(L, CB_AS_MODE | CB_AS_PART, "make particles");
    cb_lua_check_call(L, "particles", ORDER);
    lua_getfield(L, ORDER, "color");
    cb_burst burst = {
        .like = {.position = {cb_lua_get_number(L, ORDER, "x", 0),
                              cb_lua_get_number(L, ORDER, "y", 0)},
                 .velocity = {cb_lua_get_number(L, ORDER, "vx", 0),
                              cb_lua_get_number(L, ORDER, "vy", 0)},
                 .z = cb_lua_get_number(L, ORDER, "z", 0),
                 .climb = cb_lua_get_number(L, ORDER, "vz", 0),
                 .fall = cb_lua_get_number(L, ORDER, "gravity", 0),
                 .drag = cb_lua_get_number(L, ORDER, "drag", 0),
                 .radius = cb_lua_get_number(L, ORDER, "size", 0) * CB_PIXELS_PER_METRE / 2,
                 .growth = cb_lua_get_number(L, ORDER, "growth", 0) * CB_PIXELS_PER_METRE / 2,
                 .life = cb_lua_get_number(L, ORDER, "life", 0),
                 .colour = cb_lua_check_colour(L, -1)},
        .count = (int)cb_lua_get_number(L, ORDER, "count", 0),
        .spread = cb_lua_get_number(L, ORDER, "spread", 0),
    };
    if (stage->bursts.count < MOST_BURSTS)
        CB_PUSH(stage->bursts, burst);
    return 0;
}
