// Writes plain data as JSON. Numbers read back to the same bits; one that is not finite becomes
// null, and a string that is not UTF-8 gets replacement characters, so the output is always valid.
#pragma once

#include "base/bytes.h"
#include "base/value.h"

void cb_write_json(const cb_value *value, cb_bytes *out);
