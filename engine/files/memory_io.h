// Bytes in memory as a stream for PhysFS. PHYSFS_mountMemory does the same, but in PhysFS 3.0.2 it
// leaks its stream on every unmount.
#pragma once

#include "base/bytes.h"

struct PHYSFS_Io;

// Borrows the bytes. The stream is freed through its own `destroy`.
struct PHYSFS_Io *cb_memory_io(const cb_bytes *bytes);
