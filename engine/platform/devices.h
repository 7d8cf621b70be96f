// The keyboard and the gamepads, by the names that bindings use: "key:Left Shift", "pad:a",
// "pad:righttrigger", "pad:leftx", and "pad:-leftx" or "pad:+leftx" for half an axis. The names are
// SDL's, and a key is a place on the keyboard, whatever is printed on it.
//
// Devices are owned by the window, which feeds them its events.
#pragma once

#include <stdbool.h>

typedef struct cb_devices cb_devices;
union SDL_Event;

// Needs no window.
bool cb_is_binding(const char *binding);

cb_devices *cb_devices_create(void);
void cb_devices_destroy(cb_devices *devices);

// Returns what the event means in a menu, or NULL: "up", "down", "left", "right", "accept", "back"
// or "pause".
const char *cb_devices_handle(cb_devices *devices, const union SDL_Event *event);

// 0 to 1, or -1 to 1 for a whole stick axis. Keys are everybody's; player N has the Nth pad. A tap
// that came and went since cb_devices_forget_taps still reads as held.
float cb_devices_read(const cb_devices *devices, int player, const char *binding);
void cb_devices_forget_taps(cb_devices *devices);
