// Preloaded, it takes the place of the window's events: one in each frame, from the lines of
// CAMBER_EVENTS, and then a request to close. A line is a key's name, or a path to drop.
#include <SDL.h>

int SDL_PollEvent(SDL_Event *event)
{
    static const char *rest;
    static int calls;
    rest = rest ? rest : getenv("CAMBER_EVENTS");
    if (!rest || calls++ % 2 == 1)
        return 0;
    char line[4096];
    int length = (int)strcspn(rest, "\n");
    snprintf(line, sizeof line, "%.*s", length, rest);
    rest += length + (rest[length] == '\n');
    if (length == 0)
        *event = (SDL_Event){.type = SDL_QUIT};
    else if (line[0] == '/')
        *event = (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(line)}};
    else
        *event = (SDL_Event){.key = {.type = SDL_KEYDOWN,
                                     .state = SDL_PRESSED,
                                     .keysym.scancode = SDL_GetScancodeFromName(line)}};
    return 1;
}
