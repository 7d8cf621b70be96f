// Telling that files have changed, without reading them. Nothing is owned and nothing fails: what
// cannot be looked at has the stamp of a missing file.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A zeroed stamp is of no files.
typedef struct {
    uint64_t hash;
    // One was written a moment ago. Its writer may not be done, and a second write this soon might
    // leave the same time on it.
    bool hot;
} cb_stamp;

// Whether a file of this name means something to the engine wherever it lies in a mod.
bool cb_is_content(const char *name);

// Adds a file, or all the content in a folder. A log or a picture written there changes nothing.
void cb_stamp_add(cb_stamp *stamp, const char *path);
