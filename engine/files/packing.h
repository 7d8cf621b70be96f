// Making a zip of a mod, and putting one in the user's folder. Nothing is owned.
#pragma once

#include "files/mount.h"

// Appends it. The same files give the same bytes, whenever and wherever they were written. A file
// at `left_out`, which may be NULL, is not packed.
bool cb_pack_mod(cb_mount *mount, const char *left_out, cb_bytes *zip, cb_error *error);

// Copies a zip, or packs a folder, into `folder`, and appends the path that it has there. What is
// no mod is refused, and no file is written over.
bool cb_install_mod(const char *path, const char *folder, cb_bytes *installed, cb_error *error);
