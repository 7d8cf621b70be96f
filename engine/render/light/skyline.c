#include "render/light/skyline.h"

#include "render/polygon.h"

#include <string.h>

// Half-widths. No ray steps over a wall this thick, and no post this thick falls between squares.
static const double THINNEST_WALL = 1.05 * CB_SKYLINE_STEP;
static const double THINNEST_POST = 0.55 * CB_SKYLINE_STEP;

// A plane: its height at the world's origin, and its slope.
typedef struct {
    cb_skyline *skyline;
    double top;
    cb_vec slope;
} roof;

static void raise_span(void *context, int y, int from, int to)
{
    const roof *over = context;
    cb_rect area = over->skyline->area;
    cb_height *row = over->skyline->tops.items + (ptrdiff_t)(y - area.y) * area.width;
    cb_vec start = cb_scale((cb_vec){from + 0.5, y + 0.5}, CB_SKYLINE_STEP);
    double top = over->top + cb_dot(over->slope, start);
    cb_height height = cb_even_height(top);
    for (int x = from; x < to; x++) {
        if (over->slope.x != 0)
            height = cb_even_height(top + (x - from) * over->slope.x * CB_SKYLINE_STEP);
        row[x - area.x] = (cb_height)cb_maxi(row[x - area.x], height);
    }
}

static void raise_polygon(const cb_vec *corners, int count, roof over)
{
    cb_fill_polygon(corners, count, (cb_vec){1 / CB_SKYLINE_STEP, 1 / CB_SKYLINE_STEP},
                    over.skyline->area, raise_span, &over);
}

static void raise_box(cb_skyline *skyline, cb_blocker box, double thinnest)
{
    static const cb_vec SIDES[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    cb_vec half = {cb_max(box.half_size.x, thinnest), cb_max(box.half_size.y, thinnest)};
    cb_vec corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            cb_add(box.centre,
                   cb_to_world((cb_vec){SIDES[i].x * half.x, SIDES[i].y * half.y}, box.forward));
    raise_polygon(corners, 4, (roof){skyline, .top = box.top});
}

void cb_skyline_add(cb_skyline *skyline, const cb_model *model, cb_vec at, double z, double heading)
{
    cb_vec forward = cb_direction(heading);
    CB_EACH(own, model->blockers)
        raise_box(skyline,
                  (cb_blocker){cb_add(at, cb_to_world(own->centre, forward)),
                               cb_to_world(own->forward, forward), own->half_size, z + own->top},
                  THINNEST_POST);
}

// A slope is set a little low, or its own squares would shade it like steps.
static void raise_platform(cb_skyline *skyline, const cb_platform *platform)
{
    double sunk = 2 * CB_SKYLINE_STEP * cb_length(platform->slope);
    if (platform->top - platform->depth < CB_HEADROOM)
        raise_polygon(
            platform->corners, platform->count,
            (roof){skyline, cb_platform_top_at(platform, (cb_vec){0, 0}) - sunk, platform->slope});
}

static void survey(cb_skyline *skyline, const cb_scenery *scenery)
{
    cb_rect area = skyline->area;
    cb_bounds ground = {
        cb_scale((cb_vec){area.x, area.y}, CB_SKYLINE_STEP),
        cb_scale((cb_vec){area.x + area.width, area.y + area.height}, CB_SKYLINE_STEP)};
    CB_RESIZE(skyline->tops, skyline->area.width * skyline->area.height);
    memset(skyline->tops.items, 0, (size_t)skyline->tops.count * sizeof(cb_height));

    cb_grid_search search = cb_terrain_find_walls(scenery->terrain, ground);
    for (int i = 0; cb_grid_next(&search, &i);) {
        const cb_wall *wall = cb_terrain_wall(scenery->terrain, i);
        if (wall->kind == CB_FREE_WALL && wall->top - wall->depth < CB_HEADROOM)
            raise_box(skyline,
                      (cb_blocker){wall->centre,
                                   wall->direction,
                                   {wall->half_length + THINNEST_POST, wall->half_thickness},
                                   wall->top},
                      THINNEST_WALL);
    }
    search = cb_grid_find(scenery->platform_grid, ground);
    for (int i = 0; cb_grid_next(&search, &i);)
        raise_platform(skyline, cb_terrain_platform(scenery->terrain, i));
    search = cb_grid_find(scenery->prop_grid, ground);
    for (int i = 0; cb_grid_next(&search, &i);) {
        const cb_prop *prop = &scenery->props.items[i];
        cb_skyline_add(skyline, prop->model, prop->position, prop->z, prop->heading);
    }
}

void cb_skyline_survey(cb_skyline *skyline, const cb_scenery *scenery, cb_bounds ground)
{
    enum { SPARE = 32 }; // squares on each side, so that a view can move a little
    int x = cb_floor_int(ground.min.x / CB_SKYLINE_STEP);
    int y = cb_floor_int(ground.min.y / CB_SKYLINE_STEP);
    cb_rect wanted = {x, y, cb_floor_int(ground.max.x / CB_SKYLINE_STEP) + 1 - x,
                      cb_floor_int(ground.max.y / CB_SKYLINE_STEP) + 1 - y};
    cb_rect known = cb_overlap(skyline->area, wanted);
    if (known.width == wanted.width && known.height == wanted.height) {
        memcpy(skyline->tops.items, skyline->fixed.items,
               (size_t)skyline->tops.count * sizeof(cb_height));
        return;
    }
    skyline->area =
        (cb_rect){x - SPARE, y - SPARE, wanted.width + 2 * SPARE, wanted.height + 2 * SPARE};
    survey(skyline, scenery);
    CB_RESIZE(skyline->fixed, skyline->tops.count);
    memcpy(skyline->fixed.items, skyline->tops.items,
           (size_t)skyline->tops.count * sizeof(cb_height));
}

void cb_skyline_free(cb_skyline *skyline)
{
    free(skyline->tops.items);
    free(skyline->fixed.items);
    *skyline = (cb_skyline){0};
}
