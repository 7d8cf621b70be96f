// camber check: loads a mod, and runs each thing in it briefly. camber pack does so before it
// packs.
#include "app/cases.h"
#include "files/packing.h"

#include <stdio.h>

static cb_exit_status check(const cb_context *context, cb_case_list *list)
{
    cb_exit_status status = cb_list_cases(context, "checks", list);
    for (int i = 0; i < list->cases.children.count; i++) {
        cb_value outcome = cb_run_case(context, list, i, true);
        cb_value_free(&outcome);
    }
    return status == CB_EXIT_FINE ? cb_status_of(context) : status;
}

// Frees the list. `zip` is the file that was written, or NULL.
static cb_exit_status conclude(const cb_context *context, cb_case_list *list, cb_exit_status status,
                               const char *zip)
{
    int problems = context->report->faults.count;
    int warnings = context->report->warnings.count;
    if (status != CB_EXIT_WRONG_CALL && context->arguments->json) {
        cb_value summary = {0};
        cb_value_set(&summary, "runs", cb_integer_value(list->cases.children.count));
        cb_value_set(&summary, "errors", cb_describe_faults(&context->report->faults));
        cb_value_set(&summary, "warnings", cb_describe_faults(&context->report->warnings));
        cb_print_json(&summary);
        cb_value_free(&summary);
    } else if (status != CB_EXIT_WRONG_CALL) {
        cb_bytes line = {0};
        cb_bytes_print(&line, "%s: %d problem%s, %d warning%s", cb_get_string(&list->mod, "id"),
                       problems, problems == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s");
        if (zip)
            cb_bytes_print(&line, "; packed into %s", zip);
        cb_print_text(line.data);
        cb_bytes_free(&line);
    }
    cb_case_list_free(list);
    return status;
}

cb_exit_status cb_command_check(const cb_context *context)
{
    cb_case_list list;
    return conclude(context, &list, check(context, &list), NULL);
}

cb_exit_status cb_command_pack(const cb_context *context)
{
    cb_case_list list;
    cb_exit_status status = check(context, &list);
    if (status != CB_EXIT_FINE)
        return conclude(context, &list, status, NULL);

    cb_bytes path = {0};
    cb_bytes zip = {0};
    cb_error error;
    if (context->arguments->output)
        cb_bytes_print(&path, "%s", context->arguments->output);
    else
        cb_bytes_print(&path, "%s.zip", cb_get_string(&list.mod, "id"));
    cb_mount *mount = context->mods->items[(int)cb_get_number(&list.mod, "source") - 1].mount;
    bool good = cb_pack_mod(mount, path.data, &zip, &error) &&
                cb_make_folders_for(path.data, &error) && cb_write_file(path.data, &zip, &error);
    if (!good)
        cb_report_add(context->report, CB_FAULT, &error);
    status = conclude(context, &list, cb_status_of(context), good ? path.data : NULL);
    cb_bytes_free(&path);
    cb_bytes_free(&zip);
    return status;
}
