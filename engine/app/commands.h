// The commands, one file each, and what they share. Each borrows its context, and returns the
// program's exit status.
#pragma once

#include "app/arguments.h"
#include "game/run.h"
#include "render/canvas.h"

typedef struct {
    const cb_arguments *arguments;
    cb_report *report;
    const cb_host *host;
    const cb_mods *mods;
    cb_simd simd;
} cb_context;

// Also the menu, which is `play` with no mode yet.
cb_exit_status cb_command_play(const cb_context *context);
cb_exit_status cb_command_sim(const cb_context *context);
cb_exit_status cb_command_list(const cb_context *context);

// NULL if it cannot start. The reason is reported, and *status says whose fault it was.
cb_run *cb_start_run(const cb_context *context, const cb_value *request, uint64_t seed,
                     cb_exit_status *status);

// Fills a nil value, or reports why not.
bool cb_read_catalog(const cb_context *context, cb_value *catalog);

// Writes it if --screenshot asks.
void cb_write_screenshot(const cb_context *context, const cb_canvas *canvas);

// As JSON if --json asks, else in brief. `run` is NULL if none could start.
void cb_print_outcome(const cb_context *context, cb_run *run);
void cb_print_json(const cb_value *value);

static inline cb_exit_status cb_status_of(const cb_context *context)
{
    return context->report->faults.count > 0 ? CB_EXIT_FAULT : CB_EXIT_FINE;
}
