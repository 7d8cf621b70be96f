#include "files/memory_io.h"

#include "base/memory.h"

#include <physfs.h>
#include <string.h>

typedef struct {
    PHYSFS_Io io;
    const cb_bytes *bytes;
    size_t position;
} stream;

static PHYSFS_sint64 read_bytes(PHYSFS_Io *io, void *out, PHYSFS_uint64 wanted)
{
    stream *s = io->opaque;
    size_t left = s->bytes->size - s->position;
    size_t size = wanted < left ? (size_t)wanted : left;
    memcpy(out, s->bytes->data + s->position, size);
    s->position += size;
    return (PHYSFS_sint64)size;
}

static int seek(PHYSFS_Io *io, PHYSFS_uint64 position)
{
    stream *s = io->opaque;
    if (position > s->bytes->size) {
        PHYSFS_setErrorCode(PHYSFS_ERR_PAST_EOF);
        return 0;
    }
    s->position = (size_t)position;
    return 1;
}

static PHYSFS_sint64 tell(PHYSFS_Io *io)
{
    return (PHYSFS_sint64)((const stream *)io->opaque)->position;
}

static PHYSFS_sint64 length(PHYSFS_Io *io)
{
    return (PHYSFS_sint64)((const stream *)io->opaque)->bytes->size;
}

static PHYSFS_Io *duplicate(PHYSFS_Io *io)
{
    return cb_memory_io(((const stream *)io->opaque)->bytes);
}

static void destroy(PHYSFS_Io *io)
{
    free(io->opaque);
}

PHYSFS_Io *cb_memory_io(const cb_bytes *bytes)
{
    stream *s = cb_alloc(1, sizeof *s);
    s->bytes = bytes;
    s->io = (PHYSFS_Io){.opaque = s,
                        .read = read_bytes,
                        .seek = seek,
                        .tell = tell,
                        .length = length,
                        .duplicate = duplicate,
                        .destroy = destroy};
    return &s->io;
}
