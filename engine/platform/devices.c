#include "platform/devices.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"

#include <SDL.h>

enum { MOST_PADS = 4, KEYBOARD_SIDES = 2 };
// Of an axis's travel: where a push counts as a press, and where it is let go again.
static const float PUSH = 0.6F;
static const float RELEASE = 0.3F;
static const float USUAL_DEAD_ZONE = 0.15F;

typedef struct {
    SDL_GameController *controller; // NULL while unplugged
    uint64_t identity;              // of the one that was last here, or zero
    double rumble;
    Uint32 rumble_ends;
    bool in_hand; // touched since its player's keys were
    bool tapped[SDL_CONTROLLER_BUTTON_MAX];
    bool pushed[SDL_CONTROLLER_AXIS_MAX];
} pad;

struct cb_devices {
    int players;
    float dead_zone;
    bool held[SDL_NUM_SCANCODES];
    bool tapped[SDL_NUM_SCANCODES];
    unsigned clicks_held, clicks_tapped; // a bit for each of the mouse's buttons
    pad pads[MOST_PADS];                 // by player
};

cb_devices *cb_devices_create(void)
{
    return cb_copy(&(cb_devices){.players = 1, .dead_zone = USUAL_DEAD_ZONE}, sizeof(cb_devices));
}

void cb_devices_destroy(cb_devices *devices)
{
    for (int i = 0; i < MOST_PADS; i++) {
        if (devices->pads[i].controller)
            SDL_GameControllerClose(devices->pads[i].controller);
    }
    free(devices);
}

int cb_devices_pad_count(const cb_devices *devices)
{
    int count = 0;
    for (int i = 0; i < MOST_PADS; i++)
        count += devices->pads[i].controller != NULL;
    return count;
}

void cb_devices_seat(cb_devices *devices, int players)
{
    players = cb_clampi(players, 1, MOST_PADS);
    if (players == devices->players)
        return;
    pad seats[MOST_PADS] = {0};
    int next = cb_maxi(players - cb_devices_pad_count(devices), 0);
    for (int i = 0; i < MOST_PADS; i++) {
        if (devices->pads[i].controller)
            seats[next++] = devices->pads[i];
    }
    memcpy(devices->pads, seats, sizeof seats);
    devices->players = players;
}

void cb_devices_set_dead_zone(cb_devices *devices, double share)
{
    devices->dead_zone = (float)cb_clamp(share, 0, 0.9);
}

static bool has_pad(const cb_devices *devices, int player, int seat)
{
    return devices->pads[seat].controller &&
           (devices->players == 1 ? player == 1 : player == seat + 1);
}

static bool has_keys(const cb_devices *devices, int player, cb_control control)
{
    return player == (control.second && devices->players > 1 ? 2 : 1);
}

static pad *pad_with_id(cb_devices *devices, SDL_JoystickID id)
{
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    for (int i = 0; controller && i < MOST_PADS; i++) {
        if (devices->pads[i].controller == controller)
            return &devices->pads[i];
    }
    return NULL;
}

static uint64_t identity_of(SDL_GameController *controller)
{
    SDL_JoystickGUID model = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller));
    const char *serial = SDL_GameControllerGetSerial(controller);
    return (cb_hash(model.data, sizeof model.data) ^ cb_hash_string(serial ? serial : "")) | 1;
}

// Its own place first; then a player who has lost a pad; then the last player who has none.
static int claim_on(const cb_devices *devices, int seat, uint64_t identity)
{
    const pad *place = &devices->pads[seat];
    if (place->controller)
        return 0;
    if (place->identity == identity)
        return 4 * MOST_PADS;
    return seat >= devices->players ? MOST_PADS - seat
                                    : (place->identity ? 2 : 1) * MOST_PADS + seat;
}

static void plug_in(cb_devices *devices, int index)
{
    if (pad_with_id(devices, SDL_JoystickGetDeviceInstanceID(index)) ||
        cb_devices_pad_count(devices) == MOST_PADS)
        return;
    SDL_GameController *controller = SDL_GameControllerOpen(index);
    if (!controller)
        return;
    uint64_t identity = identity_of(controller);
    int best = 0;
    for (int seat = 1; seat < MOST_PADS; seat++)
        best = claim_on(devices, seat, identity) > claim_on(devices, best, identity) ? seat : best;
    devices->pads[best] = (pad){controller, identity, .in_hand = best >= KEYBOARD_SIDES};
}

static cb_press unplug(pad *gone)
{
    if (!gone)
        return (cb_press){0};
    cb_press press = {.unplugged = gone->in_hand};
    SDL_GameControllerClose(gone->controller);
    *gone = (pad){.identity = gone->identity};
    return press;
}

// On a shared keyboard there is no telling whose key it was, so only a lone player changes over.
static void take_in_hand(cb_devices *devices, pad *taken)
{
    for (int i = 0; devices->players == 1 && i < MOST_PADS; i++)
        devices->pads[i].in_hand = false;
    if (taken)
        taken->in_hand = true;
}

static const char *meaning_of_key(const SDL_KeyboardEvent *event)
{
    switch (event->keysym.scancode) {
    case SDL_SCANCODE_UP: return "up";
    case SDL_SCANCODE_DOWN: return "down";
    case SDL_SCANCODE_LEFT: return "left";
    case SDL_SCANCODE_RIGHT: return "right";
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER: return event->repeat ? NULL : "accept";
    case SDL_SCANCODE_ESCAPE: return event->repeat ? NULL : "pause";
    default: return NULL;
    }
}

static cb_press press_key(cb_devices *devices, const SDL_KeyboardEvent *event)
{
    SDL_Scancode key = event->keysym.scancode;
    devices->held[key] = devices->tapped[key] = true;
    take_in_hand(devices, NULL);
    bool named = *SDL_GetScancodeName(key) != '\0';
    return (cb_press){{named && !event->repeat ? CB_KEY : CB_NO_CONTROL, .code = (int)key},
                      .button = meaning_of_key(event)};
}

static cb_press click(cb_devices *devices, const SDL_MouseButtonEvent *event)
{
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT)
        return (cb_press){0};
    unsigned bit = 1U << event->button;
    devices->clicks_held &= ~bit;
    if (event->type == SDL_MOUSEBUTTONUP)
        return (cb_press){0};
    devices->clicks_held |= bit;
    devices->clicks_tapped |= bit;
    take_in_hand(devices, NULL);
    return (cb_press){.control = {CB_MOUSE_BUTTON, .code = event->button}};
}

static cb_press press_button(cb_devices *devices, pad *pressed, int button)
{
    static const char *const MEANINGS[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = "up",     [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "down",
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "left", [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "right",
        [SDL_CONTROLLER_BUTTON_A] = "accept",       [SDL_CONTROLLER_BUTTON_B] = "back",
        [SDL_CONTROLLER_BUTTON_START] = "pause"};
    if (!pressed || button >= SDL_CONTROLLER_BUTTON_MAX)
        return (cb_press){0};
    pressed->tapped[button] = true;
    take_in_hand(devices, pressed);
    return (cb_press){{CB_PAD_BUTTON, .code = button}, .button = MEANINGS[button]};
}

static float axis_value(int raw)
{
    return cb_maxf((float)raw / SDL_JOYSTICK_AXIS_MAX, -1);
}

static cb_press move_axis(cb_devices *devices, pad *moved, int axis, float value)
{
    static const char *const MEANINGS[SDL_CONTROLLER_AXIS_MAX][2] = {{"left", "right"},
                                                                     {"up", "down"}};
    if (!moved || axis >= SDL_CONTROLLER_AXIS_MAX)
        return (cb_press){0};
    bool was = moved->pushed[axis];
    moved->pushed[axis] = fabsf(value) > (was ? RELEASE : PUSH);
    if (was || !moved->pushed[axis])
        return (cb_press){0};
    take_in_hand(devices, moved);
    int half = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 0 : value > 0 ? 1 : -1;
    return (cb_press){{CB_PAD_AXIS, axis, .half = half}, .button = MEANINGS[axis][value > 0]};
}

cb_press cb_devices_handle(cb_devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN: return press_key(devices, &event->key);
    case SDL_KEYUP: devices->held[event->key.keysym.scancode] = false; break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return click(devices, &event->button);
    case SDL_CONTROLLERDEVICEADDED: plug_in(devices, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: return unplug(pad_with_id(devices, event->cdevice.which));
    case SDL_CONTROLLERBUTTONDOWN:
        return press_button(devices, pad_with_id(devices, event->cbutton.which),
                            event->cbutton.button);
    case SDL_CONTROLLERAXISMOTION:
        return move_axis(devices, pad_with_id(devices, event->caxis.which), event->caxis.axis,
                         axis_value(event->caxis.value));
    default: break;
    }
    return (cb_press){0};
}

// A stick's dead zone is taken from each axis, so that steering straight is easy.
static float read_pad(const cb_devices *devices, const pad *own, cb_control control)
{
    if (control.kind == CB_PAD_BUTTON)
        return own->tapped[control.code] ||
                       SDL_GameControllerGetButton(own->controller, control.code)
                   ? 1
                   : 0;
    float value = axis_value(SDL_GameControllerGetAxis(own->controller, control.code));
    float dead = control.code < SDL_CONTROLLER_AXIS_TRIGGERLEFT ? devices->dead_zone : 0;
    if (fabsf(value) <= dead)
        return 0;
    value = copysignf((fabsf(value) - dead) / (1 - dead), value);
    return control.half ? cb_maxf(value * (float)control.half, 0) : value;
}

float cb_devices_read(const cb_devices *devices, int player, const char *binding)
{
    cb_control control = cb_parse_binding(binding);
    unsigned clicks = devices->clicks_held | devices->clicks_tapped;
    if (control.kind < CB_PAD_BUTTON) {
        bool down = control.kind == CB_KEY
                        ? devices->held[control.code] || devices->tapped[control.code]
                    : control.kind == CB_MOUSE_BUTTON ? clicks >> control.code & 1
                                                      : control.kind == CB_POINTER && clicks;
        return down && has_keys(devices, player, control) ? 1 : 0;
    }
    float strongest = 0;
    for (int seat = 0; seat < MOST_PADS; seat++) {
        float value =
            has_pad(devices, player, seat) ? read_pad(devices, &devices->pads[seat], control) : 0;
        strongest = fabsf(value) > fabsf(strongest) ? value : strongest;
    }
    return strongest;
}

void cb_devices_forget_taps(cb_devices *devices)
{
    devices->clicks_tapped = 0;
    memset(devices->tapped, 0, sizeof devices->tapped);
    for (int i = 0; i < MOST_PADS; i++)
        memset(devices->pads[i].tapped, 0, sizeof devices->pads[i].tapped);
}

// -1 if they are on the keys.
static int seat_in_hand(const cb_devices *devices, int player)
{
    int seat = MOST_PADS - 1;
    while (seat >= 0 && !(has_pad(devices, player, seat) && devices->pads[seat].in_hand))
        seat--;
    return seat;
}

const char *cb_devices_label(const cb_devices *devices, int player, const char *binding)
{
    cb_control control = cb_parse_binding(binding);
    bool on_pad = seat_in_hand(devices, player) >= 0 || player > KEYBOARD_SIDES;
    bool in_hand =
        control.kind >= CB_PAD_BUTTON ? on_pad : !on_pad && has_keys(devices, player, control);
    return in_hand || player == 0 ? cb_label_of(control) : NULL;
}

// A pad plays one at a time, so a weak one does not cut a strong one short.
void cb_devices_rumble(cb_devices *devices, int player, double strength, double seconds)
{
    int seat = seat_in_hand(devices, player);
    pad *own = seat >= 0 ? &devices->pads[seat] : NULL;
    if (!own || (strength < own->rumble && !SDL_TICKS_PASSED(SDL_GetTicks(), own->rumble_ends)))
        return;
    Uint32 milliseconds = (Uint32)cb_max(seconds * 1000, 1); // zero would be for ever
    own->rumble = strength;
    own->rumble_ends = SDL_GetTicks() + milliseconds;
    SDL_GameControllerRumble(own->controller, (Uint16)(strength * strength * UINT16_MAX),
                             (Uint16)(strength * UINT16_MAX), milliseconds);
}
