#include "render/ground.h"

#include "render/ground_paint.h"

#include <string.h>

// Squares wrap round a table wider and taller than any view, so none in one view displaces another.
enum { TABLE_COLUMNS = 24, TABLE_ROWS = 16, MOST_SKIDS = 1 << 17, SKID_WIDTH = 2 };

typedef struct {
    cb_pixel origin;
    cb_colour pixels[CB_CHUNK * CB_CHUNK];
    uint8_t wear[CB_CHUNK * CB_CHUNK]; // the alpha of the skid on each pixel
} chunk;

struct cb_ground {
    const cb_scenery *scenery;
    chunk *table[TABLE_ROWS][TABLE_COLUMNS];
    cb_skid skids[MOST_SKIDS]; // a ring, for stamping into squares that are painted later
    int64_t skids_made;
};

cb_ground *cb_ground_create(const cb_scenery *scenery)
{
    cb_ground *ground = cb_alloc(1, sizeof *ground);
    ground->scenery = scenery;
    return ground;
}

void cb_ground_destroy(cb_ground *ground)
{
    for (int row = 0; row < TABLE_ROWS; row++) {
        for (int column = 0; column < TABLE_COLUMNS; column++)
            free(ground->table[row][column]);
    }
    free(ground);
}

static int chunk_start(int pixel)
{
    return pixel - cb_wrapi(pixel, CB_CHUNK);
}

static chunk **place_for(cb_ground *ground, cb_pixel origin)
{
    return &ground->table[cb_wrapi(origin.y / CB_CHUNK, TABLE_ROWS)]
                         [cb_wrapi(origin.x / CB_CHUNK, TABLE_COLUMNS)];
}

static bool holds(const chunk *square, cb_pixel origin)
{
    return square && square->origin.x == origin.x && square->origin.y == origin.y;
}

static cb_rect rect_of(const cb_skid *skid)
{
    return (cb_rect){cb_mini(skid->from.x, skid->to.x) - 1, cb_mini(skid->from.y, skid->to.y) - 1,
                     abs(skid->to.x - skid->from.x) + SKID_WIDTH,
                     abs(skid->to.y - skid->from.y) + SKID_WIDTH};
}

static void stamp(chunk *square, const cb_skid *skid)
{
    cb_rect whole = {square->origin.x, square->origin.y, CB_CHUNK, CB_CHUNK};
    cb_rect shared = cb_overlap(whole, rect_of(skid));
    if (shared.width <= 0 || shared.height <= 0)
        return;
    int alpha = (int)(skid->colour >> 24);
    int steps = cb_maxi(cb_maxi(abs(skid->to.x - skid->from.x), abs(skid->to.y - skid->from.y)), 1);
    for (int step = 0; step <= steps; step++) {
        cb_rect dab = {cb_round_int(cb_lerp(skid->from.x, skid->to.x, (double)step / steps)) - 1,
                       cb_round_int(cb_lerp(skid->from.y, skid->to.y, (double)step / steps)) - 1,
                       SKID_WIDTH, SKID_WIDTH};
        dab = cb_overlap(dab, whole);
        for (int y = dab.y; y < dab.y + dab.height; y++) {
            for (int x = dab.x; x < dab.x + dab.width; x++) {
                int i = (y - whole.y) * CB_CHUNK + x - whole.x;
                if (alpha <= square->wear[i])
                    continue;
                square->pixels[i] =
                    cb_blend(square->pixels[i], skid->colour, (uint32_t)(alpha - square->wear[i]));
                square->wear[i] = (uint8_t)alpha;
            }
        }
    }
}

void cb_ground_add_skid(cb_ground *ground, cb_skid skid)
{
    ground->skids[ground->skids_made++ % MOST_SKIDS] = skid;
    cb_rect rect = rect_of(&skid);
    for (int y = chunk_start(rect.y); y < rect.y + rect.height; y += CB_CHUNK) {
        for (int x = chunk_start(rect.x); x < rect.x + rect.width; x += CB_CHUNK) {
            chunk *square = *place_for(ground, (cb_pixel){x, y});
            if (holds(square, (cb_pixel){x, y}))
                stamp(square, &skid);
        }
    }
}

static const chunk *chunk_at(cb_ground *ground, cb_pixel origin)
{
    chunk **place = place_for(ground, origin);
    if (holds(*place, origin))
        return *place;
    chunk *square = *place = *place ? *place : cb_alloc(1, sizeof *square);
    square->origin = origin;
    memset(square->wear, 0, sizeof square->wear);
    cb_paint_ground(ground->scenery, origin, square->pixels);
    int64_t oldest = ground->skids_made > MOST_SKIDS ? ground->skids_made - MOST_SKIDS : 0;
    for (int64_t i = oldest; i < ground->skids_made; i++)
        stamp(square, &ground->skids[i % MOST_SKIDS]);
    return square;
}

void cb_ground_draw(cb_ground *ground, cb_canvas *canvas, cb_pixel origin)
{
    cb_rect view = {origin.x, origin.y, canvas->width, canvas->height};
    for (int y = chunk_start(view.y); y < view.y + view.height; y += CB_CHUNK) {
        for (int x = chunk_start(view.x); x < view.x + view.width; x += CB_CHUNK) {
            const chunk *square = chunk_at(ground, (cb_pixel){x, y});
            cb_rect part = cb_overlap(view, (cb_rect){x, y, CB_CHUNK, CB_CHUNK});
            for (int row = part.y; row < part.y + part.height; row++)
                memcpy(&canvas->pixels[(row - view.y) * view.width + part.x - view.x],
                       &square->pixels[(row - y) * CB_CHUNK + part.x - x],
                       (size_t)part.width * sizeof(cb_colour));
        }
    }
}
