// A run's vehicles as CSV, a row for each. It only reads the run.
#pragma once

#include "game/run.h"

// Both append.
void cb_telemetry_header(cb_bytes *out);
void cb_telemetry_rows(const cb_run *run, cb_bytes *out);
