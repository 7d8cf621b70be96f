#include "app/commands.h"
#include "formats/json.h"
#include "formats/picture.h"
#include "platform/system.h"

#include <inttypes.h>
#include <stdio.h>

cb_run *cb_start_run(const cb_context *context, const cb_value *request, uint64_t seed,
                     cb_exit_status *status)
{
    cb_run_settings settings = {context->mods, context->host, request,
                                seed,          context->simd, cb_cpu_seconds};
    bool wrong_call = false;
    cb_error error;
    cb_run *run = cb_run_create(&settings, &wrong_call, &error);
    // What was asked for may be missing only because its mod is broken.
    *status =
        wrong_call && cb_status_of(context) == CB_EXIT_FINE ? CB_EXIT_WRONG_CALL : CB_EXIT_FAULT;
    if (!run)
        cb_report_add(context->report, CB_FAULT, &error);
    return run;
}

bool cb_read_catalog(const cb_context *context, cb_value *catalog)
{
    cb_error error;
    cb_stage *stage =
        cb_stage_create(context->host, context->mods->items, context->mods->count, &error);
    bool good = stage && cb_stage_catalog(stage, catalog, &error);
    if (!good)
        cb_report_add(context->report, CB_FAULT, &error);
    cb_stage_destroy(stage);
    return good;
}

void cb_write_screenshot(const cb_context *context, const cb_canvas *canvas)
{
    const char *path = context->arguments->screenshot;
    cb_bytes png = {0};
    cb_error error;
    if (path && !(cb_encode_png(canvas->pixels, canvas->width, canvas->height, &png, &error) &&
                  cb_write_file(path, &png, &error)))
        cb_report_add(context->report, CB_FAULT, &error);
    cb_bytes_free(&png);
}

void cb_print_json(const cb_value *value)
{
    cb_bytes json = {0};
    cb_write_json(value, &json);
    puts(json.data);
    cb_bytes_free(&json);
}

static cb_value describe_faults(const cb_report *report)
{
    cb_value list = {.type = CB_LIST};
    CB_EACH(fault, report->faults) {
        cb_value *entry = cb_value_append(&list, (cb_value){0});
        cb_value_set(entry, "mod", cb_string_value(fault->mod));
        cb_value_set(entry, "file", cb_string_value(fault->file));
        cb_value_set(entry, "line", cb_integer_value(fault->line));
        cb_value_set(entry, "message", cb_string_value(fault->message));
    }
    return list;
}

static cb_value describe_run(cb_run *run, const cb_report *report)
{
    int64_t ticks = run ? cb_run_ticks(run) : 0;
    cb_timing spent = run ? cb_run_timing(run) : (cb_timing){0};
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, run ? cb_run_hash(run) : 0);
    cb_value result = run ? cb_stage_result(cb_run_parts_of(run).stage) : (cb_value){0};
    // Lua cannot tell an empty list from an empty record, and a result is usually a record.
    if (result.type == CB_NIL || (result.type == CB_LIST && result.children.count == 0))
        result.type = CB_RECORD;

    cb_value outcome = {0};
    cb_value_set(&outcome, "ticks", cb_integer_value(ticks));
    cb_value_set(&outcome, "seconds", cb_number_value((double)ticks / CB_TICKS_PER_SECOND));
    cb_value_set(&outcome, "finished",
                 cb_boolean_value(run && cb_run_progress(run) == CB_FINISHED));
    cb_value_set(&outcome, "hash", cb_string_value(hash));
    cb_value_set(&outcome, "result", result);
    cb_value_set(&outcome, "errors", describe_faults(report));
    cb_value *timing = cb_value_set(&outcome, "timing", (cb_value){0});
    cb_value_set(timing, "physics_s", cb_number_value(floor(spent.physics * 1e6) / 1e6));
    cb_value_set(timing, "script_s", cb_number_value(floor(spent.script * 1e6) / 1e6));
    return outcome;
}

void cb_print_outcome(const cb_context *context, cb_run *run)
{
    cb_value outcome = describe_run(run, context->report);
    if (context->arguments->json) {
        cb_print_json(&outcome);
    } else if (run) {
        printf("%s after %.2f s (%" PRId64 " ticks), hash %s\n",
               cb_get_boolean(&outcome, "finished") ? "Finished" : "Stopped",
               cb_get_number(&outcome, "seconds"), cb_run_ticks(run),
               cb_get_string(&outcome, "hash"));
        if (cb_get(&outcome, "result")->children.count > 0)
            cb_print_json(cb_get(&outcome, "result"));
    }
    cb_value_free(&outcome);
}
