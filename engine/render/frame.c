#include "render/frame.h"

#include <string.h>

// A thing must be this much higher to shade a pixel, or slopes would shade themselves.
enum {
    SPRITE_CLEARANCE = CB_HEIGHTS_PER_METRE * 9 / 10,
    GROUND_CLEARANCE = CB_HEIGHTS_PER_METRE / 6
};
// A sprite shows this far into the ground, because its tilt is rounded and its outline lies low.
enum { FOOTING = CB_HEIGHTS_PER_METRE * 3 / 10 };

static cb_rect view_of(const cb_frame *frame, int border)
{
    return (cb_rect){frame->origin.x, frame->origin.y, frame->canvas->width + border,
                     frame->canvas->height + border};
}

void cb_frame_begin(cb_frame *frame, cb_canvas *canvas, cb_pixel origin)
{
    frame->canvas = canvas;
    frame->origin = origin;
    cb_rect shaded = view_of(frame, CB_SHADOW_BORDER);
    CB_RESIZE(frame->heights, canvas->width * canvas->height);
    CB_RESIZE(frame->shadows, shaded.width * shaded.height);
    memset(frame->heights.items, 0, (size_t)frame->heights.count * sizeof(cb_height));
    memset(frame->shadows.items, 0, (size_t)frame->shadows.count * sizeof(cb_height));
}

void cb_frame_free(cb_frame *frame)
{
    free(frame->heights.items);
    free(frame->shadows.items);
}

cb_bounds cb_frame_ground(const cb_frame *frame)
{
    return cb_ground_under(view_of(frame, CB_SHADOW_BORDER), 0);
}

static cb_rect moved(cb_rect rect, cb_pixel by)
{
    return (cb_rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static ptrdiff_t offset_in(cb_rect rect, int x, int y)
{
    return (ptrdiff_t)(y - rect.y) * rect.width + x - rect.x;
}

// One row of a sprite, and the pixels that it falls on.
typedef struct {
    const cb_colour *restrict colours;
    const cb_height *restrict heights;
    cb_colour *restrict pixels;
    cb_height *restrict nearest;
    int width;
} span;

static void add_span(span s, int lift, int least)
{
    for (int x = 0; x < s.width; x++) {
        int height = cb_maxi(s.heights[x] + lift, least);
        int reach = height + (s.nearest[x] & 1 ? 0 : FOOTING);
        bool shown = (s.heights[x] != 0) & (reach > s.nearest[x]);
        s.pixels[x] = shown ? s.colours[x] : s.pixels[x];
        s.nearest[x] = (cb_height)(shown ? cb_maxi(height, s.nearest[x] | 1) : s.nearest[x]);
    }
}

static void add_sunken_span(span s, int lift)
{
    enum { CLEAREST = 120, MURKIEST = 36, FADE = 2 };
    for (int x = 0; x < s.width; x++) {
        int height = s.heights[x] + lift;
        if (s.heights[x] != 0 && height < 0 && s.nearest[x] == CB_WATER_HEIGHT)
            s.pixels[x] = cb_blend(s.pixels[x], s.colours[x],
                                   (uint32_t)cb_maxi(CLEAREST + height / FADE, MURKIEST));
        else if (height >= 0)
            add_span((span){s.colours + x, s.heights + x, s.pixels + x, s.nearest + x, 1}, lift, 0);
    }
}

static void add_body(cb_frame *frame, const cb_sprite *sprite, cb_rect rect, int lift,
                     cb_standing how)
{
    cb_rect view = view_of(frame, 0);
    cb_rect part = cb_overlap(rect, view);
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        ptrdiff_t from = offset_in(rect, part.x, y);
        ptrdiff_t to = offset_in(view, part.x, y);
        span row = {sprite->colours + from, sprite->heights + from, frame->canvas->pixels + to,
                    frame->heights.items + to, part.width};
        if (how == CB_SUNK)
            add_sunken_span(row, lift);
        else
            add_span(row, lift, how == CB_AFLOAT ? 1 : INT16_MIN);
    }
}

static void add_shadow(cb_frame *frame, const cb_sprite *sprite, cb_rect rect, int lift)
{
    cb_rect view = view_of(frame, CB_SHADOW_BORDER);
    cb_rect part = cb_overlap(rect, view);
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        const cb_height *restrict cast = sprite->shadow + offset_in(rect, part.x, y);
        cb_height *restrict shadows = frame->shadows.items + offset_in(view, part.x, y);
        for (int x = 0; x < part.width; x++)
            shadows[x] = (cb_height)cb_maxi(shadows[x], cast[x] ? cast[x] + lift : 0);
    }
}

void cb_frame_add(cb_frame *frame, const cb_sprite *sprite, cb_vec at, double z, cb_standing how)
{
    // The place and the height are rounded apart, so that a body stays true over its wheels.
    cb_pixel foot = cb_project_pixel(at, 0);
    cb_pixel up = cb_project_pixel((cb_vec){0, 0}, z);
    cb_pixel slant = cb_project_pixel(cb_shadow_of((cb_vec){0, 0}, z), 0);
    int lift = cb_even_height(z) - CB_SPRITE_DEPTH;
    add_body(frame, sprite, moved(moved(sprite->rect, foot), up), lift, how);
    add_shadow(frame, sprite, moved(moved(sprite->shadow_rect, foot), slant),
               lift + (how != CB_TOWERING));
}

void cb_frame_show_through(cb_frame *frame, const cb_sprite *sprite, cb_vec at, double z)
{
    enum { WELL_ABOVE = CB_HEIGHTS_PER_METRE * 9 / 10, STRENGTH = 120, PALE = 70 };
    static const cb_colour MIST = 0xffc8dcf4;
    cb_rect rect =
        moved(moved(sprite->rect, cb_project_pixel(at, 0)), cb_project_pixel((cb_vec){0, 0}, z));
    cb_rect view = view_of(frame, 0);
    cb_rect part = cb_overlap(rect, view);
    int lift = cb_even_height(z) - CB_SPRITE_DEPTH;
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            ptrdiff_t from = offset_in(rect, x, y);
            ptrdiff_t to = offset_in(view, x, y);
            int height = sprite->heights[from] + lift;
            cb_colour *pixel = &frame->canvas->pixels[to];
            if (sprite->heights[from] != 0 && height >= 0 &&
                frame->heights.items[to] > height + WELL_ABOVE)
                *pixel = cb_blend(*pixel, cb_blend(sprite->colours[from], MIST, PALE), STRENGTH);
        }
    }
}

// A raised pixel lies on the same sunbeam as the ground where its own shadow would fall.
void cb_frame_cast_shadows(cb_frame *frame, double strength)
{
    enum { FIXED_ONE = 1 << 12 };
    cb_vec slant =
        cb_sub(cb_project(cb_shadow_of((cb_vec){0, 0}, 1), 0), cb_project((cb_vec){0, 0}, 1));
    int right = (int)(slant.x * FIXED_ONE / CB_HEIGHTS_PER_METRE);
    int down = (int)(slant.y * FIXED_ONE / CB_HEIGHTS_PER_METRE);
    uint32_t share = (uint32_t)(256 * strength);
    int width = frame->canvas->width;
    int stride = width + CB_SHADOW_BORDER;
    for (int y = 0; y < frame->canvas->height; y++) {
        cb_colour *pixels = frame->canvas->pixels + (ptrdiff_t)y * width;
        const cb_height *heights = frame->heights.items + (ptrdiff_t)y * width;
        const cb_height *shadows = frame->shadows.items + (ptrdiff_t)y * stride;
        for (int x = 0; x < width; x++) {
            int height = heights[x];
            bool shaded = shadows[x] > 0;
            if (height > 0) {
                int across = height * right / FIXED_ONE;
                int below = height * down / FIXED_ONE;
                int cast = cb_maxi(across, below) < CB_SHADOW_BORDER
                               ? shadows[below * stride + x + across]
                               : 0;
                shaded = height & 1 ? cast & 1 && cast > height + SPRITE_CLEARANCE
                                    : cast > height + GROUND_CLEARANCE;
            }
            if (shaded && !cb_is_glowing(pixels[x]))
                pixels[x] = cb_blend(pixels[x], cb_in_shadow(pixels[x]), share);
        }
    }
}

void cb_frame_add_puff(cb_frame *frame, cb_pixel at, double z, double radius, cb_colour colour)
{
    int reach = (int)radius;
    cb_rect view = view_of(frame, 0);
    cb_rect part =
        cb_overlap((cb_rect){at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1}, view);
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            ptrdiff_t i = offset_in(view, x, y);
            bool inside = (x - at.x) * (x - at.x) + (y - at.y) * (y - at.y) <= radius * radius;
            if (inside && frame->heights.items[i] <= z * CB_HEIGHTS_PER_METRE)
                frame->canvas->pixels[i] = cb_cover(frame->canvas->pixels[i], colour);
        }
    }
}

static cb_bounds bounds_of(cb_rect rect)
{
    return (cb_bounds){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}};
}

static int height_at(const cb_height *heights, cb_rect rect, int x, int y)
{
    bool inside = x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
    return inside ? heights[offset_in(rect, x, y)] : 0;
}

void cb_draw_sprites(cb_canvas *canvas, const cb_sprite *sprites, int count, cb_pixel at, int scale,
                     double opacity)
{
    static const cb_colour SHADOW = 0x600c0a24;
    cb_bounds all = {0};
    for (const cb_sprite *sprite = sprites; sprite < sprites + count; sprite++)
        all = cb_bounds_join(
            all, cb_bounds_join(bounds_of(sprite->rect), bounds_of(sprite->shadow_rect)));
    for (int y = (int)all.min.y; y < all.max.y; y++) {
        for (int x = (int)all.min.x; x < all.max.x; x++) {
            cb_colour colour = 0;
            int nearest = 0;
            for (const cb_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
                if (nearest == 0 && height_at(sprite->shadow, sprite->shadow_rect, x, y))
                    colour = SHADOW;
                if (height_at(sprite->heights, sprite->rect, x, y) > nearest) {
                    nearest = height_at(sprite->heights, sprite->rect, x, y);
                    colour = sprite->colours[offset_in(sprite->rect, x, y)];
                }
            }
            cb_colour alpha = (cb_colour)((colour >> 24) * opacity);
            cb_draw_rect(canvas, (cb_rect){at.x + x * scale, at.y + y * scale, scale, scale},
                         alpha << 24 | (colour & 0xffffff));
        }
    }
}
