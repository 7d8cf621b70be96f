#include "content/sound.h"

#include "base/hash.h"

cb_timbre cb_build_timbre(const cb_value *definition)
{
    return (cb_timbre){(int)cb_get_number(definition, "cylinders"),
                       cb_get_float(definition, "roughness"), cb_get_float(definition, "volume"),
                       cb_media_find(CB_CLIP, cb_get_bits(definition, "clip")),
                       cb_get_float(definition, "loop_rpm")};
}

cb_tone cb_build_tone(const cb_value *definition)
{
    static const char *const waves[] = {
        [CB_SINE] = "sine", [CB_SQUARE] = "square", [CB_SAW] = "saw", [CB_NOISE] = "noise"};
    return (cb_tone){
        .wave = cb_get_choice(definition, "wave", waves, CB_COUNT(waves)),
        .frequency = cb_get_float(definition, "frequency"),
        .end_frequency = cb_get_float(definition, "end_frequency"),
        .delay = cb_get_float(definition, "delay"),
        .seconds = cb_get_float(definition, "seconds"),
        .fade = cb_get_float(definition, "fade"),
        .volume = cb_get_float(definition, "volume"),
        .clip = cb_media_find(CB_CLIP, cb_get_bits(definition, "clip")),
        .speed = cb_get_float(definition, "playback_rate"),
        .placed = cb_has(definition, "x"),
        .position = {cb_get_number(definition, "x"), cb_get_number(definition, "y")},
        .name = cb_has(definition, "name") ? cb_hash_string(cb_get_string(definition, "name")) : 0,
    };
}
