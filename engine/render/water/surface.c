#include "render/water/surface.h"

#include "base/random.h"
#include "render/ground_paint.h"
#include "sim/map/waves.h"

static const cb_colour DEEP = 0xff23527c;
static const cb_colour SHALLOW = 0xff3f9ab4;
static const cb_colour TROUGH = 0xff1f3f68;
static const cb_colour CREST = 0xff5fb0d0;
static const cb_colour FOAM = 0xffc8ecf0;

static const double FRAMES_PER_SECOND = 10;

cb_colour cb_water_colour(cb_colour bed, double depth, bool at_bank, cb_pixel at)
{
    enum { BANDS = 5 };
    static const double MURK = 1.8; // metres, at which it is as dark as it gets
    if (at_bank)
        return cb_blend(bed, FOAM, 170);
    double ragged = depth * (0.75 + 0.5 * cb_noise(at.x / 9.0, at.y / 5.0, 0));
    double share = floor(cb_min(ragged / MURK, 1) * BANDS) / BANDS;
    cb_colour water = cb_blend(SHALLOW, DEEP, (uint32_t)(256 * share));
    return cb_blend(bed, water, (uint32_t)cb_min(150 + 260 * share, 256));
}

void cb_draw_waves(cb_frame *frame, cb_pixel origin, const uint8_t *strengths, double seconds)
{
    cb_rect view = {frame->origin.x, frame->origin.y, frame->canvas->width, frame->canvas->height};
    cb_rect part = cb_overlap(view, (cb_rect){origin.x, origin.y, CB_CHUNK, CB_CHUNK});
    seconds = floor(seconds * FRAMES_PER_SECOND) / FRAMES_PER_SECOND;
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        // Along a row each train's phase turns evenly, so it is a point carried round a circle.
        cb_vec phases[CB_WAVE_TRAINS];
        cb_vec turns[CB_WAVE_TRAINS];
        for (int i = 0; i < CB_WAVE_TRAINS; i++) {
            double phase = cb_dot(CB_WAVES[i].wave_number, cb_unproject(part.x, y)) -
                           CB_WAVES[i].frequency * seconds;
            phases[i] = cb_scale(cb_direction(phase), CB_WAVES[i].share);
            turns[i] = cb_direction(CB_WAVES[i].wave_number.x / CB_PIXELS_PER_METRE);
        }
        double patch = 0;
        int stagger = (int)(cb_hash_cell(0, y, 0) & 7);
        cb_colour *pixels = frame->canvas->pixels + (ptrdiff_t)(y - view.y) * view.width;
        for (int x = part.x; x < part.x + part.width; x++) {
            double height = 0;
            for (int i = 0; i < CB_WAVE_TRAINS; i++) {
                height += phases[i].y;
                phases[i] = cb_to_world(phases[i], turns[i]);
            }
            uint32_t strength = strengths[(y - origin.y) * CB_CHUNK + x - origin.x];
            // Short dashes, each with a threshold of its own, and broad patches where the wind is
            // stronger, keep two even trains from looking like wallpaper.
            int column = (x + stagger) >> 3;
            uint64_t dash = cb_hash_cell(column, y, 1);
            if (x == part.x || ((x + stagger) & 7) == 0)
                patch = cb_noise(column / 11.0, y / 47.0, 2);
            height = height * (0.45 + 0.75 * patch) + (double)(dash & 255) / 700 - 0.1;
            cb_colour *pixel = &pixels[x - view.x];
            if (height > 0.62 && (dash >> 8 & 7) == 0)
                *pixel = cb_blend(*pixel, height > 0.95 ? FOAM : CREST, strength * 3 / 4);
            else if (height > 0.45)
                *pixel = cb_blend(*pixel, CREST, strength / 9);
            else if (height < -0.3)
                *pixel = cb_blend(*pixel, TROUGH, strength / 4);
        }
    }
}
