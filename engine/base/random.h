// Seeded random streams (SplitMix64) and smooth noise. A stream is one plain word, so copying it
// saves it.
#pragma once

#include "base/hash.h"

typedef struct {
    uint64_t state;
} cb_random;

static inline cb_random cb_random_seeded(uint64_t seed)
{
    return (cb_random){cb_mix(seed + 1)};
}

static inline uint64_t cb_random_bits(cb_random *stream)
{
    stream->state += CB_GOLDEN_STEP;
    return cb_mix(stream->state);
}

// In [0, 1).
static inline double cb_random_unit(cb_random *stream)
{
    return (double)(cb_random_bits(stream) >> 11) * 0x1p-53;
}

static inline double cb_random_between(cb_random *stream, double low, double high)
{
    return low + (high - low) * cb_random_unit(stream);
}

// In [0, limit], without bias.
uint64_t cb_random_up_to(cb_random *stream, uint64_t limit);

// Value noise in [0, 1] with features one unit across.
float cb_noise(double x, double y, uint32_t salt);
// The same at each of `count` places along a row, and quicker where they are close together.
void cb_noise_row(const double *xs, int count, double y, uint32_t salt, float *out);
