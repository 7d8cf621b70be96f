#include "render/light/fan.h"

#include <string.h>

// So many at their brightest cannot overflow a pixel's sum.
enum { BRIGHTEST = 255, MOST_FANS = UINT16_MAX / BRIGHTEST - 1 };
enum { BAND = 16 }; // lamplight comes in steps of this, with a dither between them
static const double TALLEST_LIT = 10; // metres

static cb_vec3 mix(cb_vec3 from, cb_vec3 to, double share)
{
    return (cb_vec3){cb_lerpf(from.x, to.x, (float)share), cb_lerpf(from.y, to.y, (float)share),
                     cb_lerpf(from.z, to.z, (float)share)};
}

static cb_vec3 ambient_under(cb_sky sky)
{
    // From night to day.
    static const cb_vec3 STAGES[] = {{0.27F, 0.31F, 0.52F},
                                     {0.46F, 0.42F, 0.64F},
                                     {0.8F, 0.6F, 0.66F},
                                     {1, 0.84F, 0.72F},
                                     {1, 1, 1}};
    static const cb_vec3 OVERCAST = {0.68F, 0.73F, 0.84F};
    double stage = cb_daylight(sky) * (CB_COUNT(STAGES) - 1);
    int before = cb_mini((int)stage, CB_COUNT(STAGES) - 2);
    cb_vec3 clear = mix(STAGES[before], STAGES[before + 1], stage - before);
    cb_vec3 clouded = {clear.x * OVERCAST.x, clear.y * OVERCAST.y, clear.z * OVERCAST.z};
    // Cloud takes less from the night, which is dark enough to drive in.
    return mix(clear, clouded, cb_max(sky.rain, sky.snow / 2) * cb_lerp(0.3, 1, cb_daylight(sky)));
}

double cb_shadow_strength(cb_sky sky)
{
    return cb_lerp(0.45, 1, cb_daylight(sky) * (1 - cb_max(sky.rain, sky.snow)));
}

bool cb_lighting_begin(cb_lighting *lighting, const cb_frame *frame, cb_sky sky)
{
    cb_rect view = {frame->origin.x, frame->origin.y, frame->canvas->width,
                    frame->canvas->height + (int)(TALLEST_LIT * CB_PIXELS_PER_METRE_UP)};
    lighting->ambient = ambient_under(sky);
    lighting->seen = cb_ground_under(view, 0);
    lighting->fans.count = lighting->cells.count = 0;
    return cb_minf(lighting->ambient.x, lighting->ambient.z) < 1;
}

// The share for each byte of a pixel, in whatever order this machine keeps them.
static void spread_over_bytes(uint16_t *shares, double red, double green, double blue)
{
    cb_colour packed = (cb_colour)cb_min(red * CB_DAYLIGHT, BRIGHTEST) << 16 |
                       (cb_colour)cb_min(green * CB_DAYLIGHT, BRIGHTEST) << 8 |
                       (cb_colour)cb_min(blue * CB_DAYLIGHT, BRIGHTEST);
    uint8_t bytes[4];
    memcpy(bytes, &packed, sizeof bytes);
    for (int i = 0; i < 4; i++)
        shares[i] = bytes[i];
}

static void add_fan(cb_lighting *lighting, cb_fan fan)
{
    static const double RAY_GAP = 0.35; // metres, at the far end
    cb_bounds bounds = cb_fan_bounds(&fan);
    if (lighting->fans.count == MOST_FANS || !cb_bounds_touch(bounds, lighting->seen))
        return;
    fan.rows = (int)(fan.reach / CB_SKYLINE_STEP) + 1;
    fan.columns = (int)(2 * fan.reach * fan.tangent / RAY_GAP) + 8;
    fan.first_cell = lighting->cells.count;
    CB_RESIZE(lighting->cells, fan.first_cell + fan.rows * fan.columns);
    lighting->lit = lighting->fans.count > 0 ? cb_bounds_join(lighting->lit, bounds) : bounds;
    CB_PUSH(lighting->fans, fan);
}

static void add_light(cb_lighting *lighting, const cb_shape *light, cb_vec at, double z,
                      double heading)
{
    static const double FURTHEST_APEX = 8; // metres behind a lamp
    int count = (int)ceil(light->spread / (CB_TAU / 4) - 1e-3);
    double angle = light->spread / (double)count;
    double soft = light->spread < CB_TAU - CB_DEGREE ? 1 : 0;
    cb_fan fan = {.z = z, .tangent = cb_tan(angle / 2)};
    fan.start = count == 1 ? cb_min(light->half_size.y / fan.tangent, FURTHEST_APEX) : 0;
    fan.reach = fan.start + 2 * light->half_size.x;

    // By day a lamp adds only what the sky leaves room for.
    cb_colour colour = light->ramp.shades[2];
    double power = light->brightness * cb_min(1.4 * (1 - lighting->ambient.y), 1) / 255;
    spread_over_bytes(fan.light, power * (colour >> 16 & 255), power * (colour >> 8 & 255),
                      power * (colour & 255));
    for (int i = 0; i < count; i++) {
        fan.forward = cb_direction(heading + (i - (count - 1) / 2.0) * angle);
        fan.apex = cb_along(at, fan.forward, -fan.start);
        fan.from = soft * (2.0 * i / count - 1);
        fan.to = soft * (2.0 * (i + 1) / count - 1);
        add_fan(lighting, fan);
    }
}

void cb_lighting_add(cb_lighting *lighting, const cb_model *model, cb_sprite_pose pose, cb_vec at,
                     double z, double heading, double steer_angle)
{
    CB_EACH(light, model->lights) {
        if (!cb_is_shown(light, pose) || !cb_is_shining(light, pose))
            continue;
        double turn = steer_angle * light->steer;
        cb_vec own = {light->centre.x, light->centre.y};
        cb_vec axis = light->has_axis ? (cb_vec){light->axis, 0} : own;
        own = cb_add(axis, cb_to_world(cb_sub(own, axis), cb_direction(turn)));
        add_light(lighting, light, cb_add(at, cb_to_world(own, cb_direction(heading))),
                  z + light->centre.z, heading + turn + light->heading);
    }
}

// Some lamplight is added as haze, so that a beam shows on dark ground.
static void light_bytes(uint8_t *restrict lit, const uint8_t *restrict unlit,
                        const uint16_t *restrict sums, const uint16_t *restrict ambient, int count)
{
    enum { HAZE = 8 };
    for (int i = 0; i < count; i++) {
        uint16_t lamps = sums[i] < BRIGHTEST ? sums[i] : BRIGHTEST;
        lamps &= (uint16_t) ~(BAND - 1);
        uint16_t light = (uint16_t)(lamps + ambient[i]);
        light = light < BRIGHTEST ? light : BRIGHTEST;
        uint16_t value = (uint16_t)((uint16_t)(unlit[i] * light) / CB_DAYLIGHT + lamps / HAZE);
        lit[i] = (uint8_t)(value < 255 ? value : 255);
    }
}

void cb_lighting_apply(cb_lighting *lighting, const cb_skyline *skyline, cb_frame *frame)
{
    static const uint16_t DITHER[2][2] = {{2, 10}, {14, 6}};
    CB_EACH(fan, lighting->fans)
        cb_fan_trace(fan, skyline, lighting->cells.items + fan->first_cell);

    // Each of these rows has a number for every byte of a row of pixels.
    int width = frame->canvas->width;
    ptrdiff_t bytes = 4 * (ptrdiff_t)width;
    CB_RESIZE(lighting->rows, 5 * (int)bytes + 1);
    uint16_t *ambient = lighting->rows.items;
    uint16_t *dithers = ambient + bytes;
    uint16_t *sums = dithers + 2 * bytes;
    uint8_t *lit = (uint8_t *)(sums + bytes);
    uint16_t sky[4];
    spread_over_bytes(sky, lighting->ambient.x, lighting->ambient.y, lighting->ambient.z);
    for (int i = 0; i < bytes; i++) {
        ambient[i] = sky[i % 4];
        dithers[i] = DITHER[0][(frame->origin.x + i / 4) & 1];
        dithers[bytes + i] = DITHER[1][(frame->origin.x + i / 4) & 1];
    }
    for (int y = 0; y < frame->canvas->height; y++) {
        cb_colour *pixels = frame->canvas->pixels + (ptrdiff_t)y * width;
        memcpy(sums, dithers + ((frame->origin.y + y) & 1) * bytes, (size_t)bytes * sizeof *sums);
        CB_EACH(fan, lighting->fans)
            cb_fan_shine(fan, lighting->cells.items + fan->first_cell, frame, y, sums);
        light_bytes(lit, (const uint8_t *)pixels, sums, ambient, (int)bytes);
        for (ptrdiff_t x = 0; x < width; x++) {
            cb_colour colour = 0;
            memcpy(&colour, lit + 4 * x, sizeof colour);
            pixels[x] = CB_OPAQUE | (cb_is_glowing(pixels[x]) ? pixels[x] : colour);
        }
    }
}

void cb_lighting_free(cb_lighting *lighting)
{
    free(lighting->fans.items);
    free(lighting->cells.items);
    free(lighting->rows.items);
}
