#include "files/mount.h"

#include "files/archive.h"
#include "files/memory_io.h"

#include <physfs.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST_FOLDER = 32, DEEPEST_WRAPPING = 3 };

struct cb_mount {
    char *origin;
    cb_bytes source; // PhysFS's name for it
    cb_bytes root;   // where mod.lua is in PhysFS's tree
    cb_bytes archive;
    cb_paths files;
    bool mounted;
};

// PhysFS is one tree for the whole process. It is started for the first mount and stopped after
// the last.
static int open_mounts;
static int mounts_ever;

static bool physfs_failed(cb_error *error)
{
    return cb_fail(error, "cannot read it: %s", PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
}

static void start_physfs(void)
{
    if (!PHYSFS_init("camber"))
        return;
    // Each other archive format is a parser that mods have no need to reach.
    const PHYSFS_ArchiveInfo **formats = PHYSFS_supportedArchiveTypes();
    while (*formats) {
        if (strcasecmp((*formats)->extension, "zip") == 0 ||
            !PHYSFS_deregisterArchiver((*formats)->extension))
            formats++;
    }
}

static bool attach(cb_mount *mount, cb_error *error)
{
    cb_bytes_print(&mount->root, "mod%d", ++mounts_ever);
    if (cb_is_folder(mount->origin)) {
        cb_bytes_print(&mount->source, "%s", mount->origin);
        if (PHYSFS_getMountPoint(mount->source.data))
            return cb_fail(error, "it is already loaded");
        return PHYSFS_mount(mount->source.data, mount->root.data, 1) || physfs_failed(error);
    }
    // Mounted from memory: a zip mounted as a file gives wrong bytes once that file is replaced.
    cb_bytes zip = {0};
    bool good = cb_read_file(mount->origin, CB_LARGEST_ARCHIVE, &zip, error) &&
                cb_clean_archive(&zip, &mount->archive, error);
    cb_bytes_free(&zip);
    cb_bytes_print(&mount->source, "%s.zip", mount->root.data);
    if (!good)
        return false;
    PHYSFS_Io *io = cb_memory_io(&mount->archive);
    if (PHYSFS_mountIo(io, mount->source.data, mount->root.data, 1))
        return true;
    io->destroy(io);
    return physfs_failed(error);
}

// Appends the full paths of a folder's files and of its folders.
static void list(const char *folder, cb_paths *files, cb_paths *folders)
{
    char **names = PHYSFS_enumerateFiles(folder);
    for (char **name = names; name && *name; name++) {
        cb_bytes path = {0};
        cb_bytes_print(&path, "%s/%s", folder, *name);
        PHYSFS_Stat status;
        bool wanted = !cb_is_litter(*name, strlen(*name)) && PHYSFS_stat(path.data, &status);
        if (wanted && status.filetype == PHYSFS_FILETYPE_DIRECTORY)
            CB_PUSH(*folders, path.data);
        else if (wanted && status.filetype == PHYSFS_FILETYPE_REGULAR)
            CB_PUSH(*files, path.data);
        else
            cb_bytes_free(&path);
    }
    PHYSFS_freeList(names);
}

// Steps into wrapping folders until it meets mod.lua.
static bool find_root(cb_mount *mount, cb_error *error)
{
    bool found = false;
    bool wrapped = true;
    for (int depth = 0; depth <= DEEPEST_WRAPPING && wrapped && !found; depth++) {
        cb_paths files = {0};
        cb_paths folders = {0};
        list(mount->root.data, &files, &folders);
        CB_EACH(file, files)
            found = found || cb_has_ending(*file, "/mod.lua");
        wrapped = !found && folders.count == 1;
        if (wrapped) {
            mount->root.size = 0;
            cb_bytes_print(&mount->root, "%s", folders.items[0]);
        }
        cb_paths_free(&files);
        cb_paths_free(&folders);
    }
    return found || cb_fail(error, "it is not a mod: it has no mod.lua");
}

static bool list_below(cb_mount *mount, const char *folder, int depth, cb_error *error)
{
    cb_paths folders = {0};
    list(folder, &mount->files, &folders);
    bool good = (depth < DEEPEST_FOLDER && mount->files.count <= CB_MOST_ENTRIES) ||
                cb_fail(error, "a mod may have %d files, in folders %d deep", CB_MOST_ENTRIES,
                        DEEPEST_FOLDER);
    CB_EACH(inner, folders)
        good = good && list_below(mount, *inner, depth + 1, error);
    cb_paths_free(&folders);
    return good;
}

cb_mount *cb_mount_open(const char *path, cb_error *error)
{
    if (open_mounts++ == 0)
        start_physfs();
    cb_mount *mount = cb_alloc(1, sizeof *mount);
    mount->origin = cb_copy_string(path);
    mount->mounted = PHYSFS_isInit() ? attach(mount, error) : physfs_failed(error);
    if (!mount->mounted || !find_root(mount, error) ||
        !list_below(mount, mount->root.data, 0, error)) {
        cb_error_locate(error, "", path, 0);
        cb_mount_close(mount);
        return NULL;
    }
    CB_EACH(file, mount->files) {
        const char *relative = *file + mount->root.size + 1;
        memmove(*file, relative, strlen(relative) + 1);
    }
    cb_paths_sort(&mount->files);
    return mount;
}

void cb_mount_close(cb_mount *mount)
{
    if (mount->mounted)
        PHYSFS_unmount(mount->source.data);
    if (--open_mounts == 0)
        PHYSFS_deinit();
    cb_paths_free(&mount->files);
    cb_bytes_free(&mount->archive);
    cb_bytes_free(&mount->root);
    cb_bytes_free(&mount->source);
    free(mount->origin);
    free(mount);
}

const char *cb_mount_origin(const cb_mount *mount)
{
    return mount->origin;
}

const cb_paths *cb_mount_files(const cb_mount *mount)
{
    return &mount->files;
}

static const char *spelling_of(const cb_mount *mount, const char *path)
{
    const char *found = NULL;
    CB_EACH(file, mount->files) {
        if (strcasecmp(*file, path) == 0 && (!found || strcmp(*file, path) == 0))
            found = *file;
    }
    return found;
}

bool cb_mount_read(const cb_mount *mount, const char *path, cb_bytes *out, cb_error *error)
{
    const char *spelling = spelling_of(mount, path);
    if (!spelling)
        return cb_fail(error, "there is no such file in the mod");
    cb_bytes full = {0};
    cb_bytes_print(&full, "%s/%s", mount->root.data, spelling);
    PHYSFS_File *file = PHYSFS_openRead(full.data);
    cb_bytes_free(&full);
    if (!file)
        return physfs_failed(error);

    PHYSFS_sint64 size = PHYSFS_fileLength(file);
    bool good = size <= CB_LARGEST_FILE ||
                cb_fail(error, "it is larger than the limit of %d MB", CB_LARGEST_FILE >> 20);
    if (good && (size < 0 || PHYSFS_readBytes(file, cb_bytes_extend(out, (size_t)size),
                                              (PHYSFS_uint64)size) != size))
        good = physfs_failed(error);
    PHYSFS_close(file);
    return good;
}
