// Prints each scene's hash, at the width that is named.
#include "crowd.h"
#include "medley.h"

#include <inttypes.h>
#include <stdio.h>

static double no_clock(void)
{
    return 0;
}

int main(int argc, char **argv)
{
    enum { CARS = 200 };
    cb_world_def def = cb_default_world_def(NULL);
    cb_error error;
    if (argc > 1 && !cb_simd_named(argv[1], &def.simd, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    arena crowd = crowd_open(CARS, def);
    crowd_drive(crowd_engine_of(&crowd), CARS, no_clock, false);
    printf("crowd %016" PRIx64 "\n", cb_world_hash(crowd.world));
    arena_close(&crowd);

    arena medley = medley_open(CARS, def);
    uint64_t impacts = mill_about(medley.world, CROWD_TICKS);
    printf("medley %016" PRIx64 " %016" PRIx64 "\n", cb_world_hash(medley.world), impacts);
    arena_close(&medley);
    return 0;
}
