// A virtual gamepad and keyboard, through the window, the journal and the base mod, to the car.
#include "game/run.h"
#include "platform/system.h"
#include "platform/window.h"
#include "unit.h"

#include <SDL.h>

typedef struct {
    cb_report report;
    cb_host host;
    cb_mods mods;
    cb_window *window;
    SDL_Joystick *pad;
    cb_run *run;
    char press[16]; // the last one for the menus
} rig;

static float read_binding(void *window, int player, const char *binding)
{
    return cb_devices_read(cb_window_devices(window), player, binding);
}

static void play(rig *r, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        for (cb_value event; cb_window_poll(r->window, &event); cb_value_free(&event)) {
            if (cb_has(&event, "button"))
                snprintf(r->press, sizeof r->press, "%s", cb_get_string(&event, "button"));
        }
        cb_run_tick(r->run, &(cb_controller){r->window, read_binding});
        cb_devices_forget_taps(cb_window_devices(r->window));
    }
}

static const cb_vehicle *car(const rig *r)
{
    return cb_stage_subject(cb_run_parts_of(r->run).stage, 1);
}

// A virtual trigger runs over the whole range of an axis.
static void pull(const rig *r, SDL_GameControllerAxis trigger, double share)
{
    SDL_JoystickSetVirtualAxis(r->pad, trigger, (Sint16)(SDL_JOYSTICK_AXIS_MIN + share * 65535));
}

static void push_stick(const rig *r, double share)
{
    SDL_JoystickSetVirtualAxis(r->pad, SDL_CONTROLLER_AXIS_LEFTX,
                               (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
}

static void key(SDL_Scancode code, bool down)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

// Leaves a race just after its start, with a pad plugged in.
static int open_rig(void **state)
{
    rig *r = *state = cb_alloc(1, sizeof *r);
    cb_error error;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    r->window = cb_window_open("Camber", (cb_size){960, 540}, false, &error);
    assert_non_null(r->window);
    r->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    pull(r, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    pull(r, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);

    r->host = cb_report_host(&r->report, cb_is_binding);
    cb_mods_refresh(&r->mods, &(cb_mod_search){.bundled = "mods"});
    cb_value request = {0};
    cb_value_set(&request, "mode", cb_string_value("base:race"));
    cb_value_set(&request, "humans", cb_boolean_value(true));
    bool wrong_call = false;
    r->run = cb_run_create(&(cb_run_settings){&r->mods, &(cb_value){0}, &r->host, &request, 0,
                                              cb_simd_widest(), cb_cpu_seconds, NULL},
                           &wrong_call, &error);
    cb_value_free(&request);
    assert_non_null(r->run);
    play(r, 200);
    return 0;
}

static int close_rig(void **state)
{
    rig *r = *state;
    int faults = r->report.faults.count;
    cb_run_destroy(r->run);
    cb_mods_free(&r->mods);
    cb_report_free(&r->report);
    SDL_JoystickClose(r->pad);
    cb_window_close(r->window);
    free(r);
    return faults;
}

TEST(a_pad_drives_steers_brakes_and_reverses)
{
    rig *r = *state;
    pull(r, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.525);
    push_stick(r, 0.1);
    play(r, 60);
    assert_near(car(r)->controls.throttle, 0.5, 0.01);
    assert_exactly(car(r)->controls.steer, 0);
    assert_between(cb_speed_of(car(r)), 2, 4);

    push_stick(r, -1);
    play(r, 20);
    assert_true(car(r)->yaw_rate > 0.3);
    assert_string_equal(r->press, "left");

    pull(r, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    pull(r, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    play(r, 2);
    assert_exactly(car(r)->controls.brake, 1);
    play(r, 60);
    assert_true(cb_speed_of(car(r)) < -1);

    SDL_JoystickSetVirtualButton(r->pad, SDL_CONTROLLER_BUTTON_START, 1);
    play(r, 1);
    assert_string_equal(r->press, "pause");
}

TEST(keys_take_over_from_a_pad_that_is_let_go_and_a_brief_tap_counts)
{
    rig *r = *state;
    pull(r, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    play(r, 2);
    key(SDL_SCANCODE_SPACE, true);
    play(r, 2);
    assert_exactly(car(r)->controls.handbrake, 0);
    pull(r, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    play(r, 2);
    assert_exactly(car(r)->controls.handbrake, 1);

    key(SDL_SCANCODE_UP, true);
    key(SDL_SCANCODE_UP, false);
    play(r, 1);
    assert_exactly(car(r)->controls.throttle, 1);
    play(r, 1);
    assert_exactly(car(r)->controls.throttle, 0);
}

TEST(the_journal_replays_what_the_player_did)
{
    rig *r = *state;
    key(SDL_SCANCODE_UP, true);
    play(r, 30);
    cb_snapshot before = {0};
    cb_run_save(r->run, &before);
    for (int i = 0; i < 6; i++) {
        key(i % 4 < 2 ? SDL_SCANCODE_LEFT : SDL_SCANCODE_RIGHT, i % 2 == 0);
        play(r, 25);
    }
    key(SDL_SCANCODE_UP, false);
    play(r, 10);
    uint64_t after = cb_run_hash(r->run);

    cb_error error;
    assert_true(cb_run_restore(r->run, &before, &error));
    assert_int_not_equal(cb_run_hash(r->run), after);
    key(SDL_SCANCODE_DOWN, true); // the past does not listen
    play(r, 160);
    assert_int_equal(cb_run_hash(r->run), after);
    play(r, 1);
    assert_exactly(car(r)->controls.brake, 1);
    cb_snapshot_free(&before);
}

TEST(the_picture_is_scaled_by_a_whole_number)
{
    cb_size usual = {960, 540};
    assert_int_equal(cb_picture_scale((cb_size){640, 360}, usual), 1);
    assert_int_equal(cb_picture_scale((cb_size){1366, 768}, usual), 1);
    assert_int_equal(cb_picture_scale((cb_size){1920, 1080}, usual), 2);
    assert_int_equal(cb_picture_scale((cb_size){3840, 2160}, usual), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_pad_drives_steers_brakes_and_reverses, open_rig,
                                        close_rig),
        cmocka_unit_test_setup_teardown(
            keys_take_over_from_a_pad_that_is_let_go_and_a_brief_tap_counts, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(the_journal_replays_what_the_player_did, open_rig,
                                        close_rig),
        cmocka_unit_test(the_picture_is_scaled_by_a_whole_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
