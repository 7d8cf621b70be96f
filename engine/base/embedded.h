// Files built into the executable by engine/embed.c. A list of them ends with a zeroed entry, and
// each file's data has a NUL after it.
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *data;
    size_t size;
} cb_embedded;

// NULL if the list has no such file.
static inline const cb_embedded *cb_find_embedded(const cb_embedded *list, const char *name)
{
    for (; list->name; list++) {
        if (strcmp(list->name, name) == 0)
            return list;
    }
    return NULL;
}
