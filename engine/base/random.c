#include "base/random.h"

#include "base/maths.h"

uint64_t cb_random_up_to(cb_random *stream, uint64_t limit)
{
    if (limit == 0)
        return 0;
    uint64_t mask = UINT64_MAX >> __builtin_clzll(limit);
    for (;;) {
        uint64_t draw = cb_random_bits(stream) & mask;
        if (draw <= limit)
            return draw;
    }
}

static float lattice(int x, int y, uint32_t salt)
{
    return (float)(int)(cb_hash_cell(x, y, salt) >> 40) * 0x1p-24F;
}

void cb_noise_row(const double *xs, int count, double y, uint32_t salt, float *out)
{
    int row = cb_floor_int(y);
    float up = (float)cb_smoothstep(y - row);
    for (int i = 0; i < count;) {
        int column = cb_floor_int(xs[i]);
        float corners[] = {lattice(column, row, salt), lattice(column + 1, row, salt),
                           lattice(column, row + 1, salt), lattice(column + 1, row + 1, salt)};
        do {
            float across = (float)cb_smoothstep(xs[i] - column);
            out[i++] = cb_lerpf(cb_lerpf(corners[0], corners[1], across),
                                cb_lerpf(corners[2], corners[3], across), up);
        } while (i < count && xs[i] >= column && xs[i] < column + 1);
    }
}

float cb_noise(double x, double y, uint32_t salt)
{
    float noise = 0;
    cb_noise_row(&x, 1, y, salt, &noise);
    return noise;
}
