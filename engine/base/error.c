#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool cb_fail(cb_error *error, const char *format, ...)
{
    cb_error fresh = {0}; // an argument may point into the old message
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

void cb_error_locate(cb_error *error, const char *mod, const char *file, int line)
{
    snprintf(error->mod, sizeof error->mod, "%s", mod);
    snprintf(error->file, sizeof error->file, "%s", file);
    error->line = line;
}

void cb_error_describe(const cb_error *error, cb_bytes *out)
{
    bool both = error->mod[0] && error->file[0];
    bool either = error->mod[0] || error->file[0];
    cb_bytes_print(out, "%s%s%s", error->mod, both ? "/" : "", error->file);
    if (either && error->line > 0)
        cb_bytes_print(out, ":%d", error->line);
    cb_bytes_print(out, "%s%s", either ? ": " : "", error->message);
}
