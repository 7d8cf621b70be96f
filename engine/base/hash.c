#include "base/hash.h"

#include <string.h>

uint64_t cb_hash(const void *data, size_t size)
{
    const char *bytes = data;
    uint64_t hash = cb_mix(size + 1);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = cb_mix(hash ^ word) + 1;
    }
    word = 0;
    if (size > 0)
        memcpy(&word, bytes, size);
    return cb_mix(hash ^ word);
}

uint64_t cb_hash_string(const char *text)
{
    return cb_hash(text, strlen(text));
}
