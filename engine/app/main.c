#include "app/commands.h"
#include "platform/devices.h"
#include "platform/system.h"

#include <stdio.h>

static bool choose_simd(cb_simd *simd, cb_error *error)
{
    const char *name = getenv("CAMBER_SIMD");
    *simd = cb_simd_widest();
    return !name || !*name || cb_simd_named(name, simd, error) ||
           cb_fail(error, "CAMBER_SIMD: %s", error->message);
}

// Of two with one id and version the later wins, so the most deliberate come last.
static void mount_mods(cb_mods *mods, const cb_arguments *arguments, cb_report *report)
{
    char *bundled = cb_find_bundled_mods();
    if (bundled)
        cb_mods_add_all(mods, bundled, true, report);
    else
        cb_report_add(report, CB_FAULT,
                      &(cb_error){.message = "cannot find the bundled mods: they belong in "
                                             "../mods, from the program's folder"});
    free(bundled);

    char *home = arguments->home ? cb_copy_string(arguments->home) : cb_find_home();
    if (home) {
        cb_bytes folder = {0};
        cb_bytes_print(&folder, "%s/mods", home);
        cb_mods_add_all(mods, folder.data, false, report);
        cb_bytes_free(&folder);
    }
    free(home);

    CB_EACH(path, arguments->mods)
        cb_mods_add(mods, *path, true, report);
}

static cb_exit_status run_command(const cb_arguments *arguments, cb_simd simd, cb_report *report)
{
    static cb_exit_status (*const commands[])(const cb_context *) = {
        [CB_COMMAND_MENU] = cb_command_play, [CB_COMMAND_PLAY] = cb_command_play,
        [CB_COMMAND_SIM] = cb_command_sim,   [CB_COMMAND_LIST] = cb_command_list,
        [CB_COMMAND_DYNO] = cb_command_dyno, [CB_COMMAND_TEST] = cb_command_test,
    };
    if (!cb_start_pulses(cb_watchdog_pulse))
        cb_report_add(
            report, CB_WARNING,
            &(cb_error){.message = "there is no timer to stop a script that loops for ever"});
    cb_host host = cb_report_host(report, cb_is_binding);
    cb_mods mods = {0};
    mount_mods(&mods, arguments, report);
    cb_exit_status status =
        commands[arguments->command](&(cb_context){arguments, report, &host, &mods, simd});
    cb_mods_free(&mods);
    return status;
}

int main(int argc, char **argv)
{
    cb_arguments arguments;
    cb_report report = {0};
    cb_simd simd = CB_SCALAR;
    cb_error error;
    cb_exit_status status = CB_EXIT_FINE;
    if (!cb_parse_arguments(argc, argv, &arguments, &error) || !choose_simd(&simd, &error)) {
        cb_report_add(&report, CB_FAULT, &error);
        fputs("Try 'camber --help'.\n", stderr);
        status = CB_EXIT_WRONG_CALL;
    } else if (arguments.help) {
        cb_print_help(arguments.command);
    } else if (arguments.version) {
        puts("camber " CAMBER_VERSION);
    } else {
        status = run_command(&arguments, simd, &report);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("camber: cannot write to stdout");
        status = CB_EXIT_FAULT;
    }
    cb_report_free(&report);
    cb_arguments_free(&arguments);
    return (int)status;
}
