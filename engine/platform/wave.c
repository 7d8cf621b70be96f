#include "platform/wave.h"

#include <SDL.h>

// SDL gives 8, 16 or 32 bits, or floats, with the lowest byte first.
static int16_t sample_at(const Uint8 *bytes, SDL_AudioFormat format)
{
    Uint32 bits = 0;
    int size = SDL_AUDIO_BITSIZE(format) / 8;
    for (int i = 0; i < size; i++)
        bits |= (Uint32)bytes[i] << 8 * (i + 4 - size);
    if (!SDL_AUDIO_ISFLOAT(format))
        return (int16_t)((int)((bits >> 16) ^ (SDL_AUDIO_ISSIGNED(format) ? 0x8000 : 0)) - 0x8000);
    float level = 0;
    memcpy(&level, &bits, sizeof level);
    return (int16_t)(INT16_MAX * (level > 1 ? 1 : level > -1 ? level : -1));
}

cb_clip *cb_decode_wave(const char *data, size_t size, cb_error *error)
{
    SDL_AudioSpec spec;
    Uint8 *bytes = NULL;
    Uint32 length = 0;
    SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, "strict");
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(data, (int)size), 1, &spec, &bytes, &length)) {
        cb_fail(error, "it is damaged, cut short or of a kind that is not read: %s",
                SDL_GetError());
        return NULL;
    }
    ptrdiff_t each = SDL_AUDIO_BITSIZE(spec.format) / 8;
    cb_clip *clip =
        cb_clip_make(spec.freq, spec.channels, length / each / SDL_max(spec.channels, 1), error);
    for (int i = 0; clip && i < clip->frames * clip->channels; i++)
        clip->samples[i] = sample_at(bytes + i * each, spec.format);
    SDL_FreeWAV(bytes);
    return clip;
}
