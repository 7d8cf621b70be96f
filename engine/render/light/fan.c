#include "render/light/fan.h"

static const double ABOVE = 2.4;  // metres over a lamp at which its light has faded out
static const double CLEAR = 0.5;  // in front of it, where its own housing is
static const double GRACE = 0.04; // that a shadow is lowered by, for rounding
// Every upright face that shows has a southward side, so it is lit as the air just south of it is.
static const float BEFORE_A_FACE = 0.45F;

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

// Along each ray, the steepest that anything has stood so far gives the height of the shadow.
void cb_fan_trace(const cb_fan *fan, const cb_skyline *skyline, cb_fan_cell *cells)
{
    static const double SOFT_EDGE = 0.6; // of half the beam
    cb_vec origin = cb_sub(cb_scale(fan->apex, 1 / CB_SKYLINE_STEP),
                           (cb_vec){skyline->area.x, skyline->area.y});
    float lamp = (float)(fan->z * CB_HEIGHTS_PER_METRE);
    float start = (float)(fan->start / CB_SKYLINE_STEP);
    float clear = (float)((fan->start + CLEAR) / CB_SKYLINE_STEP);
    for (int column = 0; column < fan->columns; column++) {
        double share = (column + 0.5) / fan->columns;
        cb_vec step = cb_to_world((cb_vec){1, (2 * share - 1) * fan->tangent}, fan->forward);
        double edge = 1 - fabs(cb_lerp(fan->from, fan->to, share));
        float peak = (float)(256 * cb_smoothstep(edge / SOFT_EDGE));
        float fading = (float)(cb_length(step) * CB_SKYLINE_STEP / fan->reach);
        float steepest = -CB_MOST_HEIGHT;
        for (int row = 0; row < fan->rows; row++) {
            float along = (float)row + 0.5F;
            float left = cb_maxf(1 - along * fading, 0);
            float shadow = lamp + steepest * along - (float)(GRACE * CB_HEIGHTS_PER_METRE);
            cells[row * fan->columns + column] =
                (cb_fan_cell){(cb_height)cb_clampf(shadow, -CB_MOST_HEIGHT, CB_MOST_HEIGHT),
                              (uint16_t)(along < start ? 0 : peak * left * left * (3 - 2 * left))};
            int top = cb_skyline_at(skyline, (float)(origin.x + along * step.x),
                                    (float)(origin.y + along * step.y));
            if (top > 0 && along > clear)
                steepest = cb_maxf(steepest, ((float)top - lamp) / along);
        }
    }
}

// Narrows [*from, *to) to the x for which base + slope x is not negative.
static void keep_positive(double base, double slope, double *from, double *to)
{
    if (slope > 0)
        *from = cb_max(*from, -base / slope);
    else if (slope < 0)
        *to = cb_min(*to, 1 - base / slope);
    else if (base < 0)
        *to = 0;
}

void cb_fan_shine(const cb_fan *fan, const cb_fan_cell *cells, const cb_frame *frame, int y,
                  uint16_t *sums)
{
    // A place in the fan's axes, in rows: of the first pixel, and the change for each pixel to the
    // right and each metre south. A raised pixel shows a point south of the ground's.
    double per_metre = 1 / CB_SKYLINE_STEP;
    cb_vec ground = cb_unproject(frame->origin.x + 0.5, frame->origin.y + y + 0.5);
    cb_vec first = cb_scale(cb_to_local(cb_sub(ground, fan->apex), fan->forward), per_metre);
    cb_vec right = cb_to_local((cb_vec){per_metre / CB_PIXELS_PER_METRE, 0}, fan->forward);
    cb_vec south = cb_to_local((cb_vec){0, -per_metre}, fan->forward);
    float lean = (float)(CB_VIEW_COSINE / CB_VIEW_SINE / CB_HEIGHTS_PER_METRE);
    int ceiling = cb_even_height(fan->z + ABOVE);

    double from = 0;
    double to = frame->canvas->width;
    double furthest = (double)lean * ceiling + BEFORE_A_FACE;
    cb_vec inward[] = {{fan->tangent, 1}, {fan->tangent, -1}, {-1, 0}};
    for (int i = 0; i < CB_COUNT(inward); i++)
        keep_positive(cb_dot(inward[i], first) + cb_max(cb_dot(inward[i], south) * furthest, 0) +
                          (inward[i].x < 0 ? fan->rows : 0),
                      cb_dot(inward[i], right), &from, &to);
    if (from >= to)
        return;

    const cb_height *heights = frame->heights.items + (ptrdiff_t)y * frame->canvas->width;
    float middle = (float)fan->columns / 2;
    float spread = (float)(middle / fan->tangent);
    for (int x = (int)from; x < (int)to; x++) {
        int height = heights[x];
        float nearer = lean * (float)height + BEFORE_A_FACE * (float)(height & 1);
        float along = (float)first.x + (float)right.x * (float)x + (float)south.x * nearer;
        float aside = (float)first.y + (float)right.y * (float)x + (float)south.y * nearer;
        float column = middle + spread * aside / along;
        if (!(along > 0 && along < (float)fan->rows && column >= 0 && column < (float)fan->columns))
            continue;
        cb_fan_cell cell = cells[(int)along * fan->columns + (int)column];
        int headroom = cb_clampi(2 * (ceiling - height), 0, 256);
        unsigned share = height < cell.shadow ? 0 : (unsigned)(cell.light * headroom) >> 8;
        for (int i = 0; i < 4; i++)
            sums[4 * x + i] += (uint16_t)(share * fan->light[i] >> 8);
    }
}
