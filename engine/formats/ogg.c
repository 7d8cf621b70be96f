#include "formats/ogg.h"

#include "base/maths.h"

#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct {
    const char *data;
    int64_t size, at;
} source;

static size_t read_source(void *out, size_t each, size_t count, void *context)
{
    source *from = context;
    size_t left = (size_t)(from->size - from->at) / each;
    count = count < left ? count : left;
    memcpy(out, from->data + from->at, each * count);
    from->at += (int64_t)(each * count);
    return count;
}

static int seek_source(void *context, ogg_int64_t offset, int whence)
{
    source *from = context;
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? from->at : from->size;
    if (offset < -base || offset > from->size - base)
        return -1;
    from->at = base + offset;
    return 0;
}

static long tell_source(void *context)
{
    return (long)((const source *)context)->at;
}

// The library plays what there is of a file that is cut short, and says nothing.
static bool has_last_page(const unsigned char *data, size_t size)
{
    enum { FLAGS = 5, SEGMENTS = 26, HEADER = 27, LAST = 4 };
    bool ended = false;
    for (size_t at = 0; size - at >= HEADER && memcmp(data + at, "OggS", 4) == 0;) {
        size_t length = (size_t)HEADER + data[at + SEGMENTS];
        for (size_t i = HEADER, end = length; i < end && at + i < size; i++)
            length += data[at + i];
        if (length > size - at)
            return false;
        ended = data[at + FLAGS] & LAST;
        at += length;
    }
    return ended;
}

static bool read_all(OggVorbis_File *file, cb_clip *clip, cb_error *error)
{
    enum { BLOCK = 1 << 16 };
    char *out = (char *)clip->samples;
    for (long left = 2L * clip->frames * clip->channels; left > 0;) {
        int link = 0;
        long got = ov_read(file, out, (int)(left < BLOCK ? left : BLOCK),
                           __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__, 2, 1, &link);
        if (got <= 0)
            return cb_fail(error, "it is damaged");
        if (ov_info(file, link)->channels != clip->channels ||
            ov_info(file, link)->rate != clip->rate)
            return cb_fail(error, "its rate or its channels change partway");
        out += got;
        left -= got;
    }
    return true;
}

cb_clip *cb_decode_ogg(const char *data, size_t size, cb_error *error)
{
    OggVorbis_File file;
    if (!has_last_page((const unsigned char *)data, size)) {
        cb_fail(error, "it is cut short");
        return NULL;
    }
    source from = {data, (int64_t)size, 0};
    if (ov_open_callbacks(&from, &file, NULL, 0,
                          (ov_callbacks){read_source, seek_source, NULL, tell_source}) != 0) {
        cb_fail(error, "it is damaged, or holds something other than Vorbis, such as Opus");
        return NULL;
    }
    const vorbis_info *info = ov_info(&file, 0);
    cb_clip *clip = cb_clip_make((int)cb_clamp((double)info->rate, 0, 1e9), info->channels,
                                 ov_pcm_total(&file, -1), error);
    if (clip && !read_all(&file, clip, error)) {
        cb_media_release(clip);
        clip = NULL;
    }
    ov_clear(&file);
    return clip;
}
