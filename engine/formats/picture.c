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
