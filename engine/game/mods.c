#include "game/mods.h"

void cb_mods_add(cb_mods *mods, const char *path, bool asked_for, cb_report *report)
{
    CB_EACH(mod, *mods) {
        if (cb_same_file(cb_mount_origin(mod->mount), path)) {
            mod->asked_for = mod->asked_for || asked_for;
            return;
        }
    }
    cb_error error;
    cb_mount *mount = cb_mount_open(path, &error);
    if (mount)
        CB_PUSH(*mods, (cb_mod_source){mount, asked_for});
    else
        cb_report_add(report, asked_for ? CB_FAULT : CB_WARNING, &error);
}

void cb_mods_add_all(cb_mods *mods, const char *folder, bool asked_for, cb_report *report)
{
    cb_paths entries = {0};
    cb_list_folder(folder, &entries);
    CB_EACH(path, entries) {
        if (cb_is_folder(*path) || cb_has_ending(*path, ".zip"))
            cb_mods_add(mods, *path, asked_for, report);
    }
    cb_paths_free(&entries);
}

void cb_mods_free(cb_mods *mods)
{
    CB_EACH(mod, *mods)
        cb_mount_close(mod->mount);
    free(mods->items);
    *mods = (cb_mods){0};
}
