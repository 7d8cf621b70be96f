// WAV files, which SDL reads. It needs no device, and SDL need not have been started.
#pragma once

#include "base/media.h"

// The caller releases the clip. NULL if it fails; the error gives the cause but no place.
cb_clip *cb_decode_wave(const char *data, size_t size, cb_error *error);
