// The mods that are mounted, for any number of runs to load. A zeroed set is empty, and it owns its
// mounts until cb_mods_free. One that cannot be mounted is reported and left out.
#pragma once

#include "game/report.h"
#include "script/stage.h"

typedef CB_ARRAY(cb_mod_source) cb_mods;

// A folder or a zip. Adding the same one again does no more than mark it as asked for.
void cb_mods_add(cb_mods *mods, const char *path, bool asked_for, cb_report *report);
// Each folder and zip in this folder, if it exists.
void cb_mods_add_all(cb_mods *mods, const char *folder, bool asked_for, cb_report *report);
void cb_mods_free(cb_mods *mods);
