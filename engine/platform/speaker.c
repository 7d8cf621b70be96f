#include "platform/speaker.h"

#include "base/memory.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

enum { CHANNELS = 2, FRAMES_AT_ONCE = 1024 };

struct cb_speaker {
    SDL_AudioDeviceID device;
    cb_sound_source *source;
    void *context;
};

static void fill(void *context, Uint8 *bytes, int size)
{
    const cb_speaker *speaker = context;
    speaker->source(speaker->context, (float *)bytes, size / (int)(CHANNELS * sizeof(float)));
}

// With no sound card, ALSA prints a page of complaints among the messages about mods.
static SDL_AudioDeviceID open_quietly(const SDL_AudioSpec *wanted)
{
    int messages = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (messages >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    SDL_AudioDeviceID device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, wanted, NULL, 0) : 0;
    if (messages >= 0) {
        dup2(messages, STDERR_FILENO);
        close(messages);
    }
    if (nowhere >= 0)
        close(nowhere);
    return device;
}

cb_speaker *cb_speaker_open(int rate, cb_sound_source *source, void *context)
{
    cb_speaker *speaker = cb_copy(&(cb_speaker){0, source, context}, sizeof *speaker);
    speaker->device = open_quietly(&(SDL_AudioSpec){.freq = rate,
                                                    .format = AUDIO_F32SYS,
                                                    .channels = CHANNELS,
                                                    .samples = FRAMES_AT_ONCE,
                                                    .callback = fill,
                                                    .userdata = speaker});
    if (!speaker->device) {
        free(speaker);
        return NULL;
    }
    SDL_PauseAudioDevice(speaker->device, 0);
    return speaker;
}

void cb_speaker_close(cb_speaker *speaker)
{
    if (speaker)
        SDL_CloseAudioDevice(speaker->device);
    free(speaker);
}

void cb_speaker_lock(cb_speaker *speaker)
{
    if (speaker)
        SDL_LockAudioDevice(speaker->device);
}

void cb_speaker_unlock(cb_speaker *speaker)
{
    if (speaker)
        SDL_UnlockAudioDevice(speaker->device);
}
