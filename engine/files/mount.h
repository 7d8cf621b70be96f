// One mod's files, from a folder or a zip alike, read through PhysFS.
//
// Paths are relative to the folder that holds mod.lua, use forward slashes, and match in any letter
// case. Only files in the mount's own list can be read, so no path leads out of it.
#pragma once

#include "files/disk.h"

typedef struct cb_mount cb_mount;

// Fails, with the path as the error's `file`, if it is no mod or cannot be read. A folder can have
// one mount at a time.
cb_mount *cb_mount_open(const char *path, cb_error *error);
void cb_mount_close(cb_mount *mount);

// The path it was opened with.
const char *cb_mount_origin(const cb_mount *mount);
// In byte order, without litter.
const cb_paths *cb_mount_files(const cb_mount *mount);

// Appends the file. An error gives the cause but no place.
bool cb_mount_read(const cb_mount *mount, const char *path, cb_bytes *out, cb_error *error);
