// camber list: the mods, and what they hold.
#include "app/commands.h"
#include "formats/text.h"

#include <stdio.h>

static void print_catalog(const cb_value *catalog)
{
    cb_bytes text = {0};
    CB_EACH(section, catalog->children) {
        cb_bytes_print(&text, "%s\n", section->key);
        CB_EACH(entry, section->children) {
            cb_bytes_print(&text, "  %-24s %s%s%s\n", cb_get_string(entry, "id"),
                           cb_get_string(entry, "name"), cb_has(entry, "version") ? " " : "",
                           cb_get_string(entry, "version"));
        }
    }
    cb_bytes safe = {0};
    cb_printable_text(text.data, text.size, &safe);
    fputs(safe.data, stdout);
    cb_bytes_free(&safe);
    cb_bytes_free(&text);
}

cb_exit_status cb_command_list(const cb_context *context)
{
    cb_value catalog = {0};
    if (cb_read_catalog(context, &catalog))
        (context->arguments->json ? cb_print_json : print_catalog)(&catalog);
    cb_value_free(&catalog);
    return cb_status_of(context);
}
