// Ogg Vorbis sound.
#pragma once

#include "base/media.h"

// The caller releases it. NULL if it fails; the error gives the cause but no place.
cb_clip *cb_decode_ogg(const char *data, size_t size, cb_error *error);
