#include "render/renderer.h"

#include "render/ground.h"
#include "render/particles.h"
#include "render/sprite_cache.h"

enum { SPRITE_BYTES = 48 << 20, CROWDED = 64, MOST_TILT_STEPS = 6, TICKS_PER_FRAME = 13 };
static const double NEARBY = 100;      // metres
static const double HYSTERESIS = 0.15; // of a step
static const float SKID_DEMAND = 1.1F; // where a tyre starts to mark, and to smoke
static const float SMOKE_DEMAND = 3.2F;
static const double FULL_SMOKE_SLIP = 14; // m/s
static const double LONGEST_SKID = 4;     // metres in a tick; any more is a jump

// What is remembered of a vehicle from one tick or frame to the next.
typedef struct {
    uint32_t number;
    cb_sprite_pose pose;
    cb_vec wheels[2 * CB_MOST_AXLES];
} trace;

struct cb_renderer {
    const cb_scenery *scenery;
    cb_model_finder *find_model;
    void *context;
    cb_ground *ground;
    cb_sprite_cache *sprites;
    cb_frame frame;
    cb_particles particles;
    CB_ARRAY(trace) traces; // by slot
};

cb_renderer *cb_renderer_create(const cb_scenery *scenery, cb_model_finder *find_model,
                                void *context)
{
    cb_renderer *renderer = cb_alloc(1, sizeof *renderer);
    renderer->scenery = scenery;
    renderer->find_model = find_model;
    renderer->context = context;
    renderer->ground = cb_ground_create(scenery);
    renderer->sprites = cb_sprite_cache_create(SPRITE_BYTES);
    return renderer;
}

void cb_renderer_destroy(cb_renderer *renderer)
{
    if (!renderer)
        return;
    cb_ground_destroy(renderer->ground);
    cb_sprite_cache_destroy(renderer->sprites);
    cb_frame_free(&renderer->frame);
    free(renderer->traces.items);
    free(renderer);
}

static trace *trace_of(cb_renderer *renderer, const cb_vehicle *vehicle)
{
    CB_RESERVE(renderer->traces, (int)vehicle->id.slot + 1);
    trace *found = &renderer->traces.items[vehicle->id.slot];
    if (found->number != vehicle->number) {
        *found = (trace){.number = vehicle->number};
        for (int i = 0; i < CB_COUNT(found->wheels); i++)
            found->wheels[i].x = INFINITY;
    }
    return found;
}

static cb_colour with_alpha(cb_colour colour, double alpha)
{
    return (cb_colour)cb_clamp(alpha * 255, 0, 255) << 24 | (colour & 0xffffff);
}

static void observe_wheel(cb_renderer *renderer, const cb_vehicle *vehicle, cb_wheel wheel,
                          cb_vec was)
{
    double travel = cb_distance(was, wheel.position);
    if (travel == 0 || travel > LONGEST_SKID)
        return;
    const cb_surface_look *look = &renderer->scenery->looks.items[wheel.surface];
    double slide = cb_clamp((wheel.demand - SKID_DEMAND) / (SMOKE_DEMAND - SKID_DEMAND), 0, 1);
    if (look->loose || slide > 0) {
        cb_colour mark = look->loose ? with_alpha(look->ramp.shades[0], 0.4 + 0.35 * slide)
                                     : with_alpha(CB_INK, 0.1 + 0.4 * slide);
        cb_ground_add_skid(renderer->ground, (cb_skid){cb_project_pixel(was, 0),
                                                       cb_project_pixel(wheel.position, 0), mark});
    }
    double chance =
        look->loose ? travel + 0.3 * slide : floor(slide) * wheel.slip_speed / FULL_SMOKE_SLIP;
    if (cb_random_unit(&renderer->particles.random) < cb_min(chance, 0.5))
        cb_add_cloud(&renderer->particles, wheel.position, vehicle->velocity,
                     with_alpha(look->dust, 0.4));
}

void cb_renderer_observe(cb_renderer *renderer, const cb_world *world, cb_vec focus)
{
    cb_age_particles(&renderer->particles, CB_TICK_SECONDS);
    int count = 0;
    const cb_vehicle *vehicles = cb_world_vehicles(world, &count);
    for (int i = 0; i < count; i++) {
        const cb_vehicle *vehicle = &vehicles[i];
        if (count > CROWDED && cb_distance(vehicle->pose.position, focus) > NEARBY)
            continue;
        trace *known = trace_of(renderer, vehicle);
        for (int k = 0; k < 2 * cb_world_def_of(world, vehicle)->axle_count; k++) {
            cb_wheel wheel = cb_world_wheel(world, vehicle, k);
            observe_wheel(renderer, vehicle, wheel, known->wheels[k]);
            known->wheels[k] = wheel.position;
        }
    }
    const cb_collision *collisions = cb_world_collisions(world, &count);
    for (int i = 0; i < count; i++) {
        if (cb_distance(collisions[i].position, focus) < NEARBY)
            cb_add_sparks(&renderer->particles, collisions[i].position, collisions[i].speed);
    }
}

// Keeps the step it had until the value is well into another, so that nothing shimmers.
static int16_t sticky_step(int16_t had, double steps, int most)
{
    steps = cb_clamp(steps, -most, most);
    return (int16_t)(fabs(steps - had) > 0.5 + HYSTERESIS ? cb_round_int(steps) : had);
}

static void update_pose(cb_sprite_pose *pose, const cb_vehicle *vehicle, cb_chassis chassis,
                        double heading)
{
    double turned = cb_wrap_angle(heading - pose->heading * CB_HEADING_STEP) / CB_HEADING_STEP;
    pose->heading =
        (int16_t)cb_wrapi(pose->heading + sticky_step(0, turned, CB_HEADINGS), CB_HEADINGS);
    pose->pitch = sticky_step(pose->pitch, chassis.pitch / CB_TILT_STEP, MOST_TILT_STEPS);
    pose->roll = sticky_step(pose->roll, chassis.roll / CB_TILT_STEP, MOST_TILT_STEPS);
    pose->steer =
        sticky_step(pose->steer, chassis.steer_angle / CB_STEER_STEP, CB_STEER_POSES_EACH_WAY);
    pose->braking = (int16_t)(vehicle->controls.brake > 0);
    pose->paint = vehicle->paint;
}

static void add_vehicles(cb_renderer *renderer, const cb_world *world, double share, int beat)
{
    cb_bounds seen = cb_frame_ground(&renderer->frame);
    int count = 0;
    const cb_vehicle *vehicles = cb_world_vehicles(world, &count);
    for (int i = 0; i < count; i++) {
        const cb_vehicle *vehicle = &vehicles[i];
        const cb_model *model = renderer->find_model(renderer->context, vehicle->spec_key);
        cb_pose at = cb_world_pose_between(world, vehicle, share);
        if (!cb_bounds_touch(seen, cb_model_reach(model, at.position)))
            continue;
        cb_sprite_pose *pose = &trace_of(renderer, vehicle)->pose;
        update_pose(pose, vehicle, cb_world_chassis(world, vehicle), at.heading);
        pose->frame = (int16_t)(beat % model->frames);
        cb_frame_add(&renderer->frame, cb_sprite_for(renderer->sprites, model, *pose),
                     cb_project_pixel(at.position, 0), false);
    }
}

static void add_props(cb_renderer *renderer, int beat)
{
    static const cb_colour UNPAINTED = 0xffccd2d9;
    const cb_scenery *scenery = renderer->scenery;
    cb_grid_search search = cb_grid_find(scenery->prop_grid, cb_frame_ground(&renderer->frame));
    for (int i = 0; cb_grid_next(&search, &i);) {
        const cb_prop *prop = &scenery->props.items[i];
        cb_sprite_pose pose = {.paint = UNPAINTED,
                               .heading = cb_heading_step(prop->heading),
                               .frame = (int16_t)((beat + i) % prop->model->frames)};
        cb_frame_add(&renderer->frame, cb_sprite_for(renderer->sprites, prop->model, pose),
                     cb_project_pixel(prop->position, 0), true);
    }
}

void cb_renderer_draw(cb_renderer *renderer, const cb_world *world, double share, cb_pixel origin,
                      cb_canvas *canvas)
{
    int beat = (int)(cb_world_tick(world) / TICKS_PER_FRAME % (1 << 30));
    cb_ground_draw(renderer->ground, canvas, origin);
    cb_frame_begin(&renderer->frame, canvas, origin);
    add_props(renderer, beat);
    add_vehicles(renderer, world, share, beat);
    cb_frame_cast_shadows(&renderer->frame);
    cb_draw_particles(&renderer->particles, &renderer->frame);
}

void cb_renderer_draw_model(cb_renderer *renderer, const cb_model *model, cb_colour paint,
                            double heading, cb_canvas *canvas, cb_pixel at, int scale)
{
    cb_sprite_pose pose = {.paint = paint, .heading = cb_heading_step(heading)};
    cb_draw_sprite(canvas, cb_sprite_for(renderer->sprites, model, pose), at, scale);
}
