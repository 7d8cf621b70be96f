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

float cb_noise(double x, double y, uint32_t salt)
{
    int column = cb_floor_int(x);
    int row = cb_floor_int(y);
    float across = (float)cb_smoothstep(x - column);
    float up = (float)cb_smoothstep(y - row);
    float low = cb_lerpf(lattice(column, row, salt), lattice(column + 1, row, salt), across);
    float high =
        cb_lerpf(lattice(column, row + 1, salt), lattice(column + 1, row + 1, salt), across);
    return cb_lerpf(low, high, up);
}
