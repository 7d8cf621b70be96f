// Works out the tyre kernel's constants from a vehicle's definition, which must have been checked.
#pragma once

#include "sim/tyre/fields.h"

cb_tyre_tune cb_tune_tyres(const cb_vehicle_def *def, double substep);
