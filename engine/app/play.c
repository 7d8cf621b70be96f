// camber play, and the menu: a window, a run in real time, and the shell over both.
#include "app/commands.h"
#include "game/view.h"
#include "platform/system.h"
#include "platform/window.h"
#include "script/shell.h"

#include <string.h>

// After a longer stall the game slows down, and does not leap ahead.
static const double LONGEST_FRAME = 0.25;

typedef struct {
    const cb_context *context;
    cb_window *window;
    cb_font *font;
    cb_shell *shell;
    cb_canvas canvas;
    cb_writer *telemetry; // or NULL
    bool quitting;
    int64_t faults_told;

    cb_run *run; // or NULL
    cb_view *view;
    bool backdrop; // the run is only scenery for the menu
    bool paused;
    double owed; // seconds of game time not yet ticked
    double last_frame;
} player;

// With these it is run by a script, which must not be left waiting on a menu.
static bool is_one_shot(const player *p)
{
    return p->context->arguments->json || p->context->arguments->ticks >= 0;
}

static bool is_over(const player *p)
{
    int64_t limit = p->context->arguments->ticks;
    return cb_run_progress(p->run) != CB_RUNNING || (limit >= 0 && cb_run_ticks(p->run) >= limit);
}

static uint64_t choose_seed(const cb_arguments *arguments)
{
    return arguments->seeded ? arguments->seed : (uint64_t)(cb_wall_seconds() * 1e6);
}

static void show_run(player *p, cb_run *run)
{
    cb_view_destroy(p->view);
    cb_run_destroy(p->run);
    p->run = run;
    p->view = run ? cb_view_create(run, p->font) : NULL;
    p->owed = 0;
    p->last_frame = cb_wall_seconds();
}

static void obey(player *p, const cb_value *command)
{
    bool leaves_run = cb_has(command, "run") && cb_get_boolean(command, "backdrop");
    if (cb_get_boolean(command, "quit") || (leaves_run && is_one_shot(p))) {
        p->quitting = true;
        return;
    }
    if (cb_has(command, "paused"))
        p->paused = cb_get_boolean(command, "paused");
    if (cb_has(command, "run")) {
        cb_exit_status status;
        p->backdrop = leaves_run;
        show_run(p, cb_start_run(p->context, cb_get(command, "run"),
                                 choose_seed(p->context->arguments), &status));
    }
}

static void fail(player *p, const cb_error *error)
{
    cb_report_add(p->context->report, CB_FAULT, error);
    p->quitting = true;
}

// Takes over the data.
static void tell(player *p, const char *event, cb_value data)
{
    cb_value command = {0};
    cb_error error;
    if (cb_shell_tell(p->shell, event, &data, &command, &error))
        obey(p, &command);
    else
        fail(p, &error);
    cb_value_free(&command);
    cb_value_free(&data);
}

static void tell_news(player *p)
{
    const cb_report *report = p->context->report;
    if (p->faults_told != report->occurrences) {
        p->faults_told = report->occurrences;
        cb_bytes text = {0};
        cb_error_describe(&report->latest, &text);
        tell(p, "fault", cb_string_value(text.data));
        cb_bytes_free(&text);
    }
    if (p->run && !is_over(p))
        return;
    if (is_one_shot(p))
        p->quitting = true;
    else
        tell(p, "over", cb_boolean_value(p->run && cb_run_progress(p->run) == CB_FINISHED));
}

static float read_binding(void *devices, int number, const char *binding)
{
    return cb_devices_read(devices, number, binding);
}

static void advance(player *p)
{
    cb_devices *devices = cb_window_devices(p->window);
    double now = cb_wall_seconds();
    double passed = cb_min(now - p->last_frame, LONGEST_FRAME);
    p->last_frame = now;
    if (!p->run || p->paused) {
        cb_devices_forget_taps(devices);
        return;
    }
    p->owed += passed;
    while (p->owed >= CB_TICK_SECONDS && !is_over(p) && cb_wall_seconds() - now < LONGEST_FRAME) {
        cb_run_tick(p->run, &(cb_controller){devices, read_binding});
        cb_add_telemetry(p->backdrop ? NULL : p->telemetry, p->run);
        cb_devices_forget_taps(devices);
        cb_view_observe(p->view);
        p->owed -= CB_TICK_SECONDS;
    }
    p->owed = is_over(p) ? CB_TICK_SECONDS : cb_min(p->owed, CB_TICK_SECONDS);
}

static void draw(player *p)
{
    cb_size size = cb_window_picture_size(p->window);
    cb_canvas_resize(&p->canvas, size.width, size.height);
    cb_ui_target target = {.canvas = &p->canvas, .font = p->font, .player = 1};
    if (p->view) {
        cb_view_draw(p->view, &p->canvas, p->owed / CB_TICK_SECONDS, !p->backdrop);
        target = cb_view_target(p->view, &p->canvas);
    } else {
        cb_draw_rect(&p->canvas, cb_canvas_rect(&p->canvas), CB_INK);
    }
    target.seconds = cb_wall_seconds();
    cb_error error;
    if (!cb_shell_draw(p->shell, &target, &error))
        fail(p, &error);
    cb_window_show(p->window, p->canvas.pixels, size);
}

static void play(player *p, cb_value catalog)
{
    cb_value opening = {0};
    cb_value_set(&opening, "catalog", catalog);
    if (p->run)
        cb_value_set(&opening, "request", cb_value_copy(&p->context->arguments->request));
    p->telemetry = cb_open_telemetry(p->context);
    tell(p, "open", opening);
    while (!p->quitting) {
        for (const char *press = NULL; (press = cb_window_poll(p->window));) {
            if (strcmp(press, "close") == 0)
                p->quitting = true;
            else
                tell(p, "press", cb_string_value(press));
        }
        advance(p);
        draw(p);
        tell_news(p);
    }
    cb_close_telemetry(p->context, p->telemetry);
    cb_write_screenshot(p->context, &p->canvas);
}

static bool open_window(player *p)
{
    const cb_context *context = p->context;
    cb_error error;
    p->shell = cb_shell_create(context->host, &error);
    if (p->shell)
        p->window = cb_window_open("Camber", (cb_size){CB_VIEW_WIDTH, CB_VIEW_HEIGHT},
                                   context->arguments->full_screen, &error);
    if (!p->window)
        fail(p, &error);
    p->last_frame = cb_wall_seconds();
    return p->window != NULL;
}

cb_exit_status cb_command_play(const cb_context *context)
{
    const cb_arguments *arguments = context->arguments;
    cb_run *first = NULL;
    if (arguments->command == CB_COMMAND_PLAY) {
        cb_exit_status status = CB_EXIT_FAULT;
        first = cb_start_run(context, &arguments->request, choose_seed(arguments), &status);
        if (!first && status == CB_EXIT_WRONG_CALL)
            return status;
    }
    player p = {.context = context, .font = cb_font_create()};
    show_run(&p, first);
    cb_value catalog = {0};
    if ((first || arguments->command == CB_COMMAND_MENU) &&
        cb_ask_mods(context, "catalog", &(cb_value){0}, &catalog) && open_window(&p))
        play(&p, catalog);
    else
        cb_value_free(&catalog);
    if (arguments->json)
        cb_print_outcome(context, p.run);

    show_run(&p, NULL);
    cb_canvas_free(&p.canvas);
    cb_shell_destroy(p.shell);
    cb_font_destroy(p.font);
    cb_window_close(p.window);
    return cb_status_of(context);
}
