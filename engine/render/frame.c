#include "render/frame.h"

#include <string.h>

// A raised pixel looks up its shadow to the right and below, so the buffer runs on past those
// edges.
enum { SHADOW_BORDER = 96 };
// A thing must be this much higher to shade a raised pixel, or slopes would shade themselves.
enum { SHADOW_CLEARANCE = CB_HEIGHTS_PER_METRE * 9 / 10 };

static cb_rect view_of(const cb_frame *frame, int border)
{
    return (cb_rect){frame->origin.x, frame->origin.y, frame->canvas->width + border,
                     frame->canvas->height + border};
}

void cb_frame_begin(cb_frame *frame, cb_canvas *canvas, cb_pixel origin)
{
    frame->canvas = canvas;
    frame->origin = origin;
    cb_rect shaded = view_of(frame, SHADOW_BORDER);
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
    return cb_ground_under(view_of(frame, SHADOW_BORDER), 0);
}

static cb_rect moved(cb_rect rect, cb_pixel by)
{
    return (cb_rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static ptrdiff_t offset_in(cb_rect rect, int x, int y)
{
    return (ptrdiff_t)(y - rect.y) * rect.width + x - rect.x;
}

static void add_body(cb_frame *frame, const cb_sprite *sprite, cb_rect rect)
{
    cb_rect view = view_of(frame, 0);
    cb_rect part = cb_overlap(rect, view);
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        const cb_colour *restrict colours = sprite->colours + offset_in(rect, part.x, y);
        const cb_height *restrict heights = sprite->heights + offset_in(rect, part.x, y);
        cb_colour *restrict pixels = frame->canvas->pixels + offset_in(view, part.x, y);
        cb_height *restrict nearest = frame->heights.items + offset_in(view, part.x, y);
        for (int x = 0; x < part.width; x++) {
            cb_colour shown = heights[x] > nearest[x] ? UINT32_MAX : 0;
            pixels[x] = (colours[x] & shown) | (pixels[x] & ~shown);
            nearest[x] = (cb_height)cb_maxi(heights[x], nearest[x]);
        }
    }
}

static void add_shadow(cb_frame *frame, const cb_sprite *sprite, cb_rect rect, int highest)
{
    cb_rect view = view_of(frame, SHADOW_BORDER);
    cb_rect part = cb_overlap(rect, view);
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        const cb_height *restrict cast = sprite->shadow + offset_in(rect, part.x, y);
        cb_height *restrict shadows = frame->shadows.items + offset_in(view, part.x, y);
        for (int x = 0; x < part.width; x++)
            shadows[x] = (cb_height)cb_maxi(shadows[x], cb_mini(cast[x], highest));
    }
}

void cb_frame_add(cb_frame *frame, const cb_sprite *sprite, cb_pixel at, bool towering)
{
    add_body(frame, sprite, moved(sprite->rect, at));
    add_shadow(frame, sprite, moved(sprite->shadow_rect, at), towering ? INT16_MAX : 1);
}

// A raised pixel lies on the same sunbeam as the ground where its own shadow would fall.
void cb_frame_cast_shadows(cb_frame *frame)
{
    enum { FIXED_ONE = 1 << 12 };
    cb_vec slant =
        cb_sub(cb_project(cb_shadow_of((cb_vec){0, 0}, 1), 0), cb_project((cb_vec){0, 0}, 1));
    int right = (int)(slant.x * FIXED_ONE / CB_HEIGHTS_PER_METRE);
    int down = (int)(slant.y * FIXED_ONE / CB_HEIGHTS_PER_METRE);
    int width = frame->canvas->width;
    int stride = width + SHADOW_BORDER;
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
                shaded = cb_maxi(across, below) < SHADOW_BORDER &&
                         shadows[below * stride + x + across] > height + SHADOW_CLEARANCE;
            }
            if (shaded)
                pixels[x] = cb_in_shadow(pixels[x]);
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

static cb_rect scaled_pixel(cb_rect rect, int index, cb_pixel at, int scale)
{
    return (cb_rect){at.x + (rect.x + index % rect.width) * scale,
                     at.y + (rect.y + index / rect.width) * scale, scale, scale};
}

void cb_draw_sprite(cb_canvas *canvas, const cb_sprite *sprite, cb_pixel at, int scale)
{
    static const cb_colour SHADOW = 0x600c0a24;
    for (int i = 0; i < sprite->shadow_rect.width * sprite->shadow_rect.height; i++) {
        if (sprite->shadow[i])
            cb_draw_rect(canvas, scaled_pixel(sprite->shadow_rect, i, at, scale), SHADOW);
    }
    for (int i = 0; i < sprite->rect.width * sprite->rect.height; i++) {
        if (sprite->heights[i])
            cb_draw_rect(canvas, scaled_pixel(sprite->rect, i, at, scale), sprite->colours[i]);
    }
}
