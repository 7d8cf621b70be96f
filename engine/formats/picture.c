#include "formats/picture.h"

#include "base/memory.h"

#include <png.h>

bool cb_encode_png(const uint32_t *pixels, int width, int height, cb_bytes *out, cb_error *error)
{
    size_t count = (size_t)width * (size_t)height;
    unsigned char *rgb = cb_alloc(count, 3);
    for (size_t i = 0; i < 3 * count; i++)
        rgb[i] = (unsigned char)(pixels[i / 3] >> (16 - 8 * (i % 3)));

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *encoded = cb_alloc(size, 1);
    bool good = png_image_write_to_memory(&image, encoded, &size, 0, rgb, 0, NULL);
    if (good)
        cb_bytes_write(out, encoded, size);
    free(encoded);
    free(rgb);
    return good || cb_fail(error, "cannot make the PNG: %s", image.message);
}

cb_image *cb_decode_png(const char *data, size_t size, cb_error *error)
{
    enum { SIGNATURE = 8 };
    if (size < SIGNATURE || png_sig_cmp((png_const_bytep)data, 0, SIGNATURE) != 0) {
        cb_fail(error, "it is not a PNG file");
        return NULL;
    }
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool begun = png_image_begin_read_from_memory(&png, data, size);
    if (begun && (png.width > CB_WIDEST_IMAGE || png.height > CB_WIDEST_IMAGE)) {
        cb_fail(error, "it is %u by %u pixels, and the limit is %d a side", png.width, png.height,
                CB_WIDEST_IMAGE);
        png_image_free(&png);
        return NULL;
    }
    cb_image *image = begun ? cb_image_make((int)png.width, (int)png.height, error) : NULL;
    // Editors save 16 bits as they show 8, and libpng would take them to be linear.
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    png.format = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;
    if (!begun || (image && !png_image_finish_read(&png, NULL, image->pixels, 0, NULL))) {
        cb_fail(error, "it is damaged or cut short: %s", png.message);
        cb_media_release(image);
        image = NULL;
    }
    png_image_free(&png);
    return image;
}
