#include "app/commands.h"
#include "formats/json.h"
#include "formats/picture.h"
#include "formats/text.h"
#include "game/telemetry.h"
#include "platform/progress.h"
#include "platform/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

cb_run_settings cb_usual_settings(const cb_context *context)
{
    return (cb_run_settings){.mods = context->mods,
                             .loading = context->loading,
                             .host = context->host,
                             .simd = context->simd,
                             .workers = context->workers,
                             .cpu_seconds = cb_cpu_seconds};
}

void cb_show_time(const cb_run *run)
{
    int64_t seconds = cb_run_ticks(run) / CB_TICKS_PER_SECOND;
    cb_show_progress("%" PRId64 ":%02d simulated", seconds / 60, (int)(seconds % 60));
}

cb_run *cb_start_run(const cb_context *context, const cb_value *request, uint64_t seed,
                     cb_exit_status *status)
{
    cb_run_settings settings = cb_usual_settings(context);
    settings.request = request;
    settings.seed = seed;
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

cb_exit_status cb_refuse(const cb_context *context, const char *reason)
{
    cb_error error;
    cb_fail(&error, "%s", reason);
    cb_report_add(context->report, CB_FAULT, &error);
    return CB_EXIT_WRONG_CALL;
}

bool cb_ask_mods(const cb_context *context, const char *function, const cb_value *argument,
                 cb_value *answer)
{
    cb_error error;
    cb_value reads = {0};
    cb_stage *stage =
        cb_stage_create(context->host, context->mods, context->loading, &reads, &error);
    bool good = stage && cb_stage_ask(stage, function, argument, answer, &error);
    if (!good)
        cb_report_add(context->report, CB_FAULT, &error);
    cb_stage_destroy(stage);
    cb_value_free(&reads);
    return good;
}

cb_writer *cb_open_telemetry(const cb_context *context)
{
    if (!context->arguments->telemetry)
        return NULL;
    cb_error error;
    cb_writer *telemetry = cb_writer_open(context->arguments->telemetry, &error);
    cb_bytes header = {0};
    cb_telemetry_header(&header);
    if (telemetry)
        cb_writer_add(telemetry, &header);
    else
        cb_report_add(context->report, CB_FAULT, &error);
    cb_bytes_free(&header);
    return telemetry;
}

void cb_add_telemetry(cb_writer *telemetry, const cb_run *run)
{
    if (!telemetry)
        return;
    cb_bytes rows = {0};
    cb_telemetry_rows(run, &rows);
    cb_writer_add(telemetry, &rows);
    cb_bytes_free(&rows);
}

void cb_close_telemetry(const cb_context *context, cb_writer *telemetry)
{
    cb_error error;
    if (telemetry && !cb_writer_close(telemetry, &error))
        cb_report_add(context->report, CB_FAULT, &error);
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

void cb_print_text(const char *text)
{
    cb_end_progress();
    cb_bytes safe = {0};
    cb_printable_text(text, strlen(text), &safe);
    puts(safe.data ? safe.data : "");
    fflush(stdout);
    cb_bytes_free(&safe);
}

void cb_print_json(const cb_value *value)
{
    cb_end_progress();
    cb_bytes json = {0};
    cb_write_json(value, &json);
    puts(json.data);
    cb_bytes_free(&json);
}

cb_value cb_describe_faults(const cb_errors *faults)
{
    cb_value list = {.type = CB_LIST};
    CB_EACH(fault, *faults) {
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
    cb_value_set(&outcome, "errors", cb_describe_faults(&report->faults));
    cb_value *timing = cb_value_set(&outcome, "timing", (cb_value){0});
    cb_value_set(timing, "physics_s", cb_number_value(floor(spent.physics * 1e6) / 1e6));
    cb_value_set(timing, "script_s", cb_number_value(floor(spent.script * 1e6) / 1e6));
    return outcome;
}

void cb_print_outcome(const cb_context *context, cb_run *run)
{
    cb_end_progress();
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
