#include "platform/devices.h"

#include "base/maths.h"
#include "base/memory.h"

#include <SDL.h>

enum { MOST_PADS = 4 };
// Of a stick's travel: where a push counts in a menu, and where it is let go again.
static const float MENU_PUSH = 0.6F;
static const float MENU_RELEASE = 0.3F;

typedef struct {
    SDL_GameController *controller; // NULL while unplugged
    bool tapped[SDL_CONTROLLER_BUTTON_MAX];
    bool pushed[2]; // the left stick's x and y
} pad;

struct cb_devices {
    bool held[SDL_NUM_SCANCODES];
    bool tapped[SDL_NUM_SCANCODES];
    pad pads[MOST_PADS];
};

typedef struct {
    enum { NOTHING, KEY, BUTTON, AXIS } kind;
    int code;
    int half; // -1 or 1 for half an axis
} control;

static control parse(const char *binding)
{
    if (strncmp(binding, "key:", 4) == 0) {
        SDL_Scancode key = SDL_GetScancodeFromName(binding + 4);
        return (control){key == SDL_SCANCODE_UNKNOWN ? NOTHING : KEY, (int)key, 0};
    }
    if (strncmp(binding, "pad:", 4) != 0)
        return (control){NOTHING, 0, 0};
    const char *name = binding + 4;
    SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    if (button != SDL_CONTROLLER_BUTTON_INVALID)
        return (control){BUTTON, button, 0};
    int half = (*name == '+') - (*name == '-');
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(name + abs(half));
    return (control){axis == SDL_CONTROLLER_AXIS_INVALID ? NOTHING : AXIS, axis, half};
}

bool cb_is_binding(const char *binding)
{
    return parse(binding).kind != NOTHING;
}

cb_devices *cb_devices_create(void)
{
    return cb_alloc(1, sizeof(cb_devices));
}

void cb_devices_destroy(cb_devices *devices)
{
    for (int i = 0; i < MOST_PADS; i++) {
        if (devices->pads[i].controller)
            SDL_GameControllerClose(devices->pads[i].controller);
    }
    free(devices);
}

// With NULL, finds a free place.
static pad *find_pad(cb_devices *devices, const SDL_GameController *controller)
{
    for (int i = 0; i < MOST_PADS; i++) {
        if (devices->pads[i].controller == controller)
            return &devices->pads[i];
    }
    return NULL;
}

static pad *pad_with_id(cb_devices *devices, SDL_JoystickID id)
{
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? find_pad(devices, controller) : NULL;
}

static void plug_in(cb_devices *devices, int index)
{
    pad *vacant = find_pad(devices, NULL);
    if (vacant && !pad_with_id(devices, SDL_JoystickGetDeviceInstanceID(index)))
        *vacant = (pad){.controller = SDL_GameControllerOpen(index)};
}

static void unplug(pad *gone)
{
    if (!gone)
        return;
    SDL_GameControllerClose(gone->controller);
    *gone = (pad){0};
}

static const char *press_key(cb_devices *devices, const SDL_KeyboardEvent *event)
{
    SDL_Scancode key = event->keysym.scancode;
    devices->held[key] = devices->tapped[key] = true;
    switch (key) {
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

static const char *press_button(pad *pressed, int button)
{
    if (!pressed || button >= SDL_CONTROLLER_BUTTON_MAX)
        return NULL;
    pressed->tapped[button] = true;
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return "up";
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return "down";
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return "left";
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return "right";
    case SDL_CONTROLLER_BUTTON_A: return "accept";
    case SDL_CONTROLLER_BUTTON_B: return "back";
    case SDL_CONTROLLER_BUTTON_START: return "pause";
    default: return NULL;
    }
}

static float axis_value(int raw)
{
    return cb_maxf((float)raw / SDL_JOYSTICK_AXIS_MAX, -1);
}

static const char *move_stick(pad *moved, int axis, float value)
{
    static const char *const directions[2][2] = {{"left", "right"}, {"up", "down"}};
    if (!moved || axis > SDL_CONTROLLER_AXIS_LEFTY)
        return NULL;
    bool was = moved->pushed[axis];
    moved->pushed[axis] = fabsf(value) > (was ? MENU_RELEASE : MENU_PUSH);
    return moved->pushed[axis] && !was ? directions[axis][value > 0] : NULL;
}

const char *cb_devices_handle(cb_devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN: return press_key(devices, &event->key);
    case SDL_KEYUP: devices->held[event->key.keysym.scancode] = false; break;
    case SDL_CONTROLLERDEVICEADDED: plug_in(devices, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(pad_with_id(devices, event->cdevice.which)); break;
    case SDL_CONTROLLERBUTTONDOWN:
        return press_button(pad_with_id(devices, event->cbutton.which), event->cbutton.button);
    case SDL_CONTROLLERAXISMOTION:
        return move_stick(pad_with_id(devices, event->caxis.which), event->caxis.axis,
                          axis_value(event->caxis.value));
    default: break;
    }
    return NULL;
}

float cb_devices_read(const cb_devices *devices, int player, const char *binding)
{
    control wanted = parse(binding);
    if (wanted.kind == KEY)
        return devices->held[wanted.code] || devices->tapped[wanted.code] ? 1 : 0;
    const pad *own = &devices->pads[cb_clampi(player, 1, MOST_PADS) - 1];
    if (wanted.kind == NOTHING || !own->controller)
        return 0;
    if (wanted.kind == BUTTON)
        return own->tapped[wanted.code] || SDL_GameControllerGetButton(own->controller, wanted.code)
                   ? 1
                   : 0;
    float value = axis_value(SDL_GameControllerGetAxis(own->controller, wanted.code));
    return wanted.half ? cb_maxf(value * (float)wanted.half, 0) : value;
}

void cb_devices_forget_taps(cb_devices *devices)
{
    memset(devices->tapped, 0, sizeof devices->tapped);
    for (int i = 0; i < MOST_PADS; i++)
        memset(devices->pads[i].tapped, 0, sizeof devices->pads[i].tapped);
}
