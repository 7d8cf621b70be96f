// Pictures as PNG.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Appends an opaque PNG of rows of 0xRRGGBB pixels, top first.
bool cb_encode_png(const uint32_t *pixels, int width, int height, cb_bytes *out, cb_error *error);
