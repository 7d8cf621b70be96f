// A failure as a user needs it: where, and why.
//
// A function that can fail takes a cb_error, fills it in, and returns false or NULL. One that takes
// none cannot, unless its comment says how. The struct owns no memory; text too long for it is cut.
#pragma once

#include "base/bytes.h"

typedef struct {
    char mod[64];   // empty outside any mod
    char file[256]; // inside the mod, if there is one
    int line;       // 0 if unknown
    char message[768];
} cb_error;

// Sets the message and clears the place. Returns false, so that `return cb_fail(...)` reads well.
bool cb_fail(cb_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cb_error_locate(cb_error *error, const char *mod, const char *file, int line);

// Appends "mod/file:LINE: message", leaving out the parts that are unknown.
void cb_error_describe(const cb_error *error, cb_bytes *out);
