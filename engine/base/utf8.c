#include "base/utf8.h"

uint32_t cb_utf8_next(const char **text, const char *end)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*(*text)++;
    if (lead < 0x80)
        return lead;
    int following = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    if (following == 0 || lead > 0xf4 || end - *text < following)
        return CB_REPLACEMENT_CHARACTER;

    uint32_t character = lead & (0x3fU >> following);
    for (int i = 0; i < following; i++) {
        uint32_t byte = (unsigned char)(*text)[i];
        if ((byte & 0xc0) != 0x80)
            return CB_REPLACEMENT_CHARACTER;
        character = character << 6 | (byte & 0x3f);
    }
    *text += following;
    bool surrogate = character >= 0xd800 && character < 0xe000;
    if (character < smallest[following] || character > 0x10ffff || surrogate)
        return CB_REPLACEMENT_CHARACTER;
    return character;
}

void cb_utf8_write(cb_bytes *out, uint32_t character)
{
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char *bytes = cb_bytes_extend(out, (size_t)following + 1);
    for (int i = following; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(lead[following] | character);
}
