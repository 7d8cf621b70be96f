#include "render/font.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "render/assets.h"

#include <stb_truetype.h>

enum { CACHED_GLYPHS = 256, FACE_COUNT = 3, WIDEST = 16, TALLEST = 32 };

typedef struct {
    int face, width, height, scale;
} size_info;

static const size_info SIZES[CB_TEXT_SIZES] = {
    {0, 6, 12, 1}, {1, 8, 16, 1}, {2, 16, 32, 1}, {2, 16, 32, 2}};
static const char *const FACE_FILES[FACE_COUNT] = {"6x12", "8x16", "16x32"};

typedef struct {
    uint32_t character; // zero until it is filled
    uint16_t rows[TALLEST];
} glyph;

struct cb_font {
    stbtt_fontinfo faces[FACE_COUNT];
    stbtt_fontinfo fallback;
    glyph cache[FACE_COUNT][CACHED_GLYPHS];
};

static void open_face(stbtt_fontinfo *face, const char *name)
{
    const cb_embedded *file = cb_find_embedded(cb_render_assets, name);
    stbtt_InitFont(face, (const unsigned char *)file->data, 0);
}

cb_font *cb_font_create(void)
{
    cb_font *font = cb_alloc(1, sizeof *font);
    for (int i = 0; i < FACE_COUNT; i++)
        open_face(&font->faces[i], FACE_FILES[i]);
    open_face(&font->fallback, "fallback");
    return font;
}

void cb_font_destroy(cb_font *font)
{
    free(font);
}

static void rasterise(const stbtt_fontinfo *face, const size_info *size, glyph *out)
{
    static const int SOLID = 100; // of 255: low enough to keep an outline font's thin strokes
    int ascent = 0;
    stbtt_GetFontVMetrics(face, &ascent, NULL, NULL);
    float scale = stbtt_ScaleForPixelHeight(face, (float)size->height);
    cb_rect box;
    unsigned char *coverage = stbtt_GetCodepointBitmap(face, scale, scale, (int)out->character,
                                                       &box.width, &box.height, &box.x, &box.y);
    box.y += cb_round_int((float)ascent * scale);
    cb_rect shown = cb_overlap(box, (cb_rect){0, 0, size->width, size->height});
    for (int y = shown.y; coverage && y < shown.y + shown.height; y++) {
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            if (coverage[(y - box.y) * box.width + x - box.x] >= SOLID)
                out->rows[y] |= (uint16_t)(1U << x);
        }
    }
    stbtt_FreeBitmap(coverage, NULL);
}

static bool has_glyph(const stbtt_fontinfo *face, uint32_t character)
{
    int index = stbtt_FindGlyphIndex(face, (int)character);
    return index != 0 && (character == ' ' || !stbtt_IsGlyphEmpty(face, index));
}

static const glyph *glyph_for(cb_font *font, const size_info *size, uint32_t character)
{
    glyph *cached = &font->cache[size->face][character % CACHED_GLYPHS];
    if (cached->character != character) {
        const stbtt_fontinfo *face = &font->faces[size->face];
        *cached = (glyph){.character = character};
        rasterise(has_glyph(face, character) ? face : &font->fallback, size, cached);
    }
    return cached;
}

cb_pixel cb_measure_text(cb_text text)
{
    int column = 0;
    cb_pixel cells = {0, 1};
    for (const char *at = text.text, *end = at + text.length; at < end;) {
        bool newline = cb_utf8_next(&at, end) == '\n';
        column = newline ? 0 : column + 1;
        cells = (cb_pixel){cb_maxi(cells.x, column), cells.y + newline};
    }
    const size_info *size = &SIZES[text.size];
    return (cb_pixel){cells.x * size->width * size->scale, cells.y * size->height * size->scale};
}

static void draw_glyph(cb_canvas *canvas, const glyph *shape, int scale, cb_pixel at,
                       cb_colour colour)
{
    for (int y = 0; y < TALLEST; y++) {
        for (int x = 0; shape->rows[y] >> x; x++) {
            if (shape->rows[y] >> x & 1)
                cb_draw_rect(canvas, (cb_rect){at.x + x * scale, at.y + y * scale, scale, scale},
                             colour);
        }
    }
}

void cb_draw_text(cb_canvas *canvas, cb_font *font, cb_text text, cb_pixel top_left,
                  cb_colour colour)
{
    const size_info *size = &SIZES[text.size];
    cb_pixel pen = top_left;
    for (const char *at = text.text, *end = at + text.length; at < end && pen.y < canvas->height;) {
        uint32_t character = cb_utf8_next(&at, end);
        if (character == '\n') {
            pen = (cb_pixel){top_left.x, pen.y + size->height * size->scale};
        } else if (pen.x < canvas->width) {
            if (character > ' ')
                draw_glyph(canvas, glyph_for(font, size, character), size->scale, pen, colour);
            pen.x += size->width * size->scale;
        }
    }
}
