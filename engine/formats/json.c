#include "formats/json.h"

#include "base/utf8.h"
#include "formats/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void write_string(const char *text, size_t length, cb_bytes *out)
{
    cb_bytes_print(out, "\"");
    for (const char *end = text + length; text < end;) {
        uint32_t character = cb_utf8_next(&text, end);
        if (character == '"' || character == '\\')
            cb_bytes_print(out, "\\%c", (char)character);
        else if (cb_is_control(character))
            cb_bytes_print(out, "\\u%04" PRIx32, character);
        else
            cb_utf8_write(out, character);
    }
    cb_bytes_print(out, "\"");
}

static void write_number(double number, cb_bytes *out)
{
    if (!isfinite(number)) {
        cb_bytes_print(out, "null");
        return;
    }
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    cb_bytes_print(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void write_children(const cb_value *value, const char *brackets, cb_bytes *out)
{
    cb_bytes_write(out, &brackets[0], 1);
    CB_EACH(child, value->children) {
        if (child != value->children.items)
            cb_bytes_print(out, ", ");
        if (value->type == CB_RECORD) {
            write_string(child->key, strlen(child->key), out);
            cb_bytes_print(out, ": ");
        }
        cb_write_json(child, out);
    }
    cb_bytes_write(out, &brackets[1], 1);
}

void cb_write_json(const cb_value *value, cb_bytes *out)
{
    switch (value->type) {
    case CB_NIL: cb_bytes_print(out, "null"); break;
    case CB_BOOLEAN: cb_bytes_print(out, "%s", value->boolean ? "true" : "false"); break;
    case CB_INTEGER: cb_bytes_print(out, "%" PRId64, value->integer); break;
    case CB_NUMBER: write_number(value->number, out); break;
    case CB_STRING: write_string(value->text, value->length, out); break;
    case CB_LIST: write_children(value, "[]", out); break;
    case CB_RECORD: write_children(value, "{}", out); break;
    }
}
