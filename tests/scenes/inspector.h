// Measures contacts from poses alone, so that no engine marks its own work.
#pragma once

#include "crowd.h"

typedef struct {
    int contacts;
    double worst_overlap;
} crowd_findings;

crowd_findings crowd_inspect(const crowd_car *cars, int count);
