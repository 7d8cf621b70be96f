// camber list: the mods, and what they hold.
#include "app/commands.h"

#include <string.h>

static void print_catalog(const cb_value *catalog)
{
    cb_bytes text = {0};
    CB_EACH(section, catalog->children) {
        if (section->children.count > 0)
            cb_bytes_print(&text, "%s%s", text.size ? "\n" : "", section->key);
        CB_EACH(entry, section->children) {
            cb_bytes_print(&text, "\n  %-24s %s%s%s", cb_get_string(entry, "id"),
                           cb_get_string(entry, "name"), cb_has(entry, "version") ? " " : "",
                           cb_get_string(entry, "version"));
            if (strcmp(section->key, "skipped") == 0)
                cb_bytes_print(&text, " (%s)", cb_get_string(entry, "state"));
        }
    }
    cb_print_text(text.data);
    cb_bytes_free(&text);
}

cb_exit_status cb_command_list(const cb_context *context)
{
    cb_value catalog = {0};
    if (cb_ask_mods(context, "catalog", &(cb_value){0}, &catalog))
        (context->arguments->json ? cb_print_json : print_catalog)(&catalog);
    cb_value_free(&catalog);
    return cb_status_of(context);
}
