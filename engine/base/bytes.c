#include "base/bytes.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *cb_bytes_extend(cb_bytes *bytes, size_t size)
{
    size_t needed = bytes->size + size + 1;
    if (!bytes->data || needed > bytes->capacity) {
        bytes->capacity = needed > 2 * bytes->capacity ? needed + 64 : 2 * bytes->capacity;
        bytes->data = cb_resize(bytes->data, bytes->capacity, 1);
    }
    char *added = bytes->data + bytes->size;
    bytes->size += size;
    added[size] = '\0';
    return added;
}

void cb_bytes_write(cb_bytes *bytes, const void *data, size_t size)
{
    char *added = cb_bytes_extend(bytes, size);
    if (size > 0)
        memcpy(added, data, size);
}

void cb_bytes_print(cb_bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    va_start(arguments, format);
    vsnprintf(cb_bytes_extend(bytes, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void cb_bytes_free(cb_bytes *bytes)
{
    free(bytes->data);
    *bytes = (cb_bytes){0};
}

const char *cb_reader_take(cb_reader *reader, size_t size)
{
    if (size > reader->left || !reader->data) {
        reader->failed = reader->failed || size > 0;
        return NULL;
    }
    const char *taken = reader->data;
    reader->data += size;
    reader->left -= size;
    return taken;
}

void cb_reader_read(cb_reader *reader, void *out, size_t size)
{
    const char *taken = cb_reader_take(reader, size);
    if (taken)
        memcpy(out, taken, size);
    else
        memset(out, 0, size);
}
