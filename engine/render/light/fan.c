#include "render/light/fan.h"

#include "render/wide.h"

static const double ABOVE = 2.4;  // metres over a lamp at which its light has faded out
static const double CLEAR = 0.5;  // in front of it, where its own housing is
static const double GRACE = 0.04; // that a shadow is lowered by, for rounding

cb_bounds cb_fan_bounds(const cb_fan *fan)
{
    // Its arc lies within the two tangents at its ends.
    double secant = sqrt(1 + fan->tangent * fan->tangent);
    cb_vec end = cb_along(fan->apex, fan->forward, fan->reach / secant);
    cb_vec aside = cb_scale(cb_left(fan->forward), fan->reach * fan->tangent / secant);
    cb_vec corners[] = {fan->apex, cb_add(end, aside), cb_sub(end, aside),
                        cb_along(fan->apex, fan->forward, fan->reach * secant)};
    return cb_bounds_of(corners, CB_COUNT(corners), 0);
}

// The rays of a run of columns.
typedef struct {
    float step_x[CB_RUN], step_y[CB_RUN]; // squares of the skyline, for each row
    float peak[CB_RUN], fading[CB_RUN], steepest[CB_RUN];
} rays;

static void aim_rays(const cb_fan *fan, int first, rays *restrict r)
{
    static const float SOFT_EDGE = 0.6F; // of half the beam
    CB_EACH_IN_RUN(i) {
        float share = ((float)(first + i) + 0.5F) / (float)fan->columns;
        float aside = (2 * share - 1) * (float)fan->tangent;
        float edge =
            cb_minf((1 - fabsf(cb_lerpf((float)fan->from, (float)fan->to, share))) / SOFT_EDGE, 1);
        r->step_x[i] = (float)fan->forward.x - aside * (float)fan->forward.y;
        r->step_y[i] = (float)fan->forward.y + aside * (float)fan->forward.x;
        r->peak[i] = 256 * edge * edge * (3 - 2 * edge);
        r->fading[i] = sqrtf(1 + aside * aside) * (float)(CB_SKYLINE_STEP / fan->reach);
        r->steepest[i] = -CB_MOST_HEIGHT;
    }
}

// Along each ray, the steepest that anything has stood so far gives the height of the shadow.
static void trace_rays(const cb_fan *fan, const cb_skyline *skyline, rays *restrict r,
                       cb_fan_cell *restrict cells)
{
    float x = (float)(fan->apex.x / CB_SKYLINE_STEP - skyline->area.x);
    float y = (float)(fan->apex.y / CB_SKYLINE_STEP - skyline->area.y);
    float lamp = (float)(fan->z * CB_HEIGHTS_PER_METRE);
    int width = skyline->area.width;
    int height = skyline->area.height;
    for (int row = 0; row < fan->rows; row++, cells += fan->columns) {
        float along = (float)row + 0.5F;
        double metres = along * CB_SKYLINE_STEP - fan->start;
        int harmless = metres <= CLEAR           ? INT16_MAX
                       : metres < fan->own_reach ? cb_maxi(cb_even_height(fan->own_top) + 2, 0)
                                                 : 0;
        float lit = metres < 0 ? 0 : 1;
        int tops[CB_RUN];
        CB_EACH_IN_RUN(i) {
            float left = cb_maxf(1 - along * r->fading[i], 0);
            float shadow = lamp + r->steepest[i] * along - (float)(GRACE * CB_HEIGHTS_PER_METRE);
            cells[i] = (int)cb_clampf(shadow, -CB_MOST_HEIGHT, CB_MOST_HEIGHT) * 0x10000 +
                       (int)(lit * r->peak[i] * left * left * (3 - 2 * left));
            tops[i] = cb_clampi((int)(y + along * r->step_y[i]), 0, height - 1) * width +
                      cb_clampi((int)(x + along * r->step_x[i]), 0, width - 1);
        }
        for (int i = 0; i < CB_RUN; i++)
            tops[i] = skyline->tops.items[tops[i]];
        float per_along = 1 / along;
        CB_EACH_IN_RUN(i) {
            float steepness = ((float)tops[i] - lamp) * per_along;
            r->steepest[i] =
                cb_maxf(r->steepest[i], tops[i] > harmless ? steepness : -CB_MOST_HEIGHT);
        }
    }
}

// A raised pixel shows a point south of the ground's, so its light may show north of its bounds.
static void find_outline(cb_fan *fan, const cb_frame *frame)
{
    static const float FAR = 1e6F;
    double furthest = (double)CB_LEAN * cb_even_height(fan->z + ABOVE) + CB_BEFORE_A_FACE;
    cb_bounds bounds = cb_fan_bounds(fan);
    bounds.max.y += furthest;
    fan->area = cb_pixels_over(bounds, (cb_pixel){1, 2});
    fan->area.x -= frame->origin.x;
    fan->area.y -= frame->origin.y;

    cb_vec corner = cb_sub(cb_unproject(frame->origin.x, frame->origin.y + 1), fan->apex);
    cb_vec inward[] = {{fan->tangent, 1}, {fan->tangent, -1}, {-1, 0}};
    for (int i = 0; i < CB_COUNT(inward); i++) {
        cb_vec normal = cb_unit(cb_to_world(inward[i], fan->forward));
        double room = cb_dot(normal, corner) + cb_max(-normal.y * furthest, 0) +
                      (i == 2 ? fan->reach : 0) + CB_SKYLINE_STEP;
        cb_fan_side side = {(float)(-room / normal.x * CB_PIXELS_PER_METRE),
                            (float)(normal.y / normal.x / CB_VIEW_SINE)};
        fan->lefts[i] = normal.x > 0.01 ? side : (cb_fan_side){-FAR, 0};
        fan->rights[i] = normal.x < -0.01 ? side : (cb_fan_side){FAR, 0};
    }
}

CB_WIDE void cb_fan_trace(cb_fan *fan, const cb_skyline *skyline, const cb_frame *frame,
                          cb_fan_cell *cells)
{
    find_outline(fan, frame);
    cb_rect shown = cb_overlap(
        fan->area, (cb_rect){-1, -1, frame->canvas->width + 1, frame->canvas->height + 1});
    if (shown.width <= 0 || shown.height <= 0) {
        fan->area = (cb_rect){0};
        return;
    }
    for (int column = 0; column < fan->columns; column += CB_RUN) {
        rays run;
        aim_rays(fan, column, &run);
        trace_rays(fan, skyline, &run, cells + column);
    }
}

// A sample's place in the fan's axes, in rows.
typedef struct {
    float at_corner, per_x, per_south;
} axis;

static void shine_on(const cb_fan *fan, const cb_fan_cell *cells, const cb_samples *s, int from,
                     int to)
{
    cb_vec corner =
        cb_to_local(cb_sub(cb_unproject(s->corner.x, s->corner.y), fan->apex), fan->forward);
    float per_metre = (float)(1 / CB_SKYLINE_STEP);
    float per_pixel = (float)(per_metre / CB_PIXELS_PER_METRE);
    float forward_x = (float)fan->forward.x;
    float forward_y = (float)fan->forward.y;
    axis ahead = {(float)corner.x * per_metre, forward_x * per_pixel, -forward_y * per_metre};
    axis left = {(float)corner.y * per_metre, -forward_y * per_pixel, -forward_x * per_metre};
    int columns = fan->columns;
    float rows = (float)fan->rows;
    float middle = (float)columns / 2;
    float spread = middle / (float)fan->tangent;
    int ceiling = cb_even_height(fan->z + ABOVE);
    uint32_t lamp_red_blue = fan->light & 0xff00ff;
    uint32_t lamp_green = fan->light >> 8 & 0xff;
    for (int first = from; first < to; first += CB_RUN) {
        const float *restrict xs = s->x.items + first;
        const float *restrict souths = s->south.items + first;
        const int *restrict heights = s->heights.items + first;
        uint32_t *restrict red_blue = s->red_blue.items + first;
        uint32_t *restrict green = s->green.items + first;
        int found[CB_RUN];
        int headroom[CB_RUN];
        int any = 0;
        CB_EACH_IN_RUN(i) {
            float along = ahead.at_corner + ahead.per_x * xs[i] + ahead.per_south * souths[i];
            float aside = left.at_corner + left.per_x * xs[i] + left.per_south * souths[i];
            float column = middle + spread * aside / along;
            bool inside = (along > 0) & (along < rows) & (column >= 0) & (column < 2 * middle) &
                          (first + i < to);
            found[i] = (int)(inside ? along : 0) * columns + (int)(inside ? column : 0);
            headroom[i] = inside ? cb_clampi(2 * (ceiling - heights[i]), 0, 256) : 0;
            any |= headroom[i];
        }
        if (!any)
            continue;
        for (int i = 0; i < CB_RUN; i++)
            found[i] = cells[found[i]];
        CB_EACH_IN_RUN(i) {
            uint32_t share = (uint32_t)((found[i] & 0xffff) * headroom[i]) >> 8;
            share = heights[i] < found[i] >> 16 ? 0 : share;
            red_blue[i] += share * lamp_red_blue >> 8 & 0xff00ff;
            green[i] += share * lamp_green >> 8;
        }
    }
}

CB_WIDE void cb_fan_shine(const cb_fan *fan, const cb_fan_cell *cells, int y, cb_samples *samples)
{
    float from = (float)fan->area.x;
    float to = (float)(fan->area.x + fan->area.width);
    for (int i = 0; i < CB_COUNT(fan->lefts); i++) {
        from = cb_maxf(from, fan->lefts[i].x + fan->lefts[i].per_y * (float)y);
        to = cb_minf(to, fan->rights[i].x + fan->rights[i].per_y * (float)y);
    }
    float squares = (float)samples->squares;
    int first = samples->firsts.items[(int)cb_clampf(from / 2, 0, squares)];
    int end = samples->firsts.items[(int)cb_clampf(to / 2 + 2, 0, squares)];
    if (first < end)
        shine_on(fan, cells, samples, first, end);
}
