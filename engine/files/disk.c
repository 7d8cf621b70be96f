#include "files/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void cb_paths_sort(cb_paths *paths)
{
    if (paths->count > 0)
        qsort(paths->items, (size_t)paths->count, sizeof *paths->items, compare_paths);
}

void cb_paths_free(cb_paths *paths)
{
    CB_EACH(path, *paths)
        free(*path);
    free(paths->items);
    *paths = (cb_paths){0};
}

bool cb_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool cb_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool cb_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool cb_same_file(const char *one, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool cb_has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

char *cb_last_name(const char *path)
{
    char *real = realpath(path, NULL);
    char *whole = real ? real : cb_copy_string(path);
    for (size_t end = strlen(whole); end > 0 && whole[end - 1] == '/'; end--)
        whole[end - 1] = '\0';
    const char *slash = strrchr(whole, '/');
    char *name = cb_copy_string(slash ? slash + 1 : whole);
    free(whole);
    return name;
}

void cb_list_folder(const char *path, cb_paths *entries)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (entry->d_name[0] == '.')
            continue;
        cb_bytes full = {0};
        cb_bytes_print(&full, "%s/%s", path, entry->d_name);
        CB_PUSH(*entries, full.data);
    }
    closedir(folder);
    cb_paths_sort(entries);
}

static bool fail_on(const char *path, const char *verb, int code, cb_error *error)
{
    cb_fail(error, "cannot %s it: %s", verb, strerror(code));
    cb_error_locate(error, "", path, 0);
    return false;
}

bool cb_read_file(const char *path, size_t largest, cb_bytes *out, cb_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_on(path, "read", errno, error);
    char block[1 << 14];
    size_t count = 0;
    do {
        count = fread(block, 1, sizeof block, file);
        cb_bytes_write(out, block, count);
    } while (count == sizeof block && out->size <= largest);
    int code = ferror(file) ? errno : 0;
    fclose(file);
    if (code)
        return fail_on(path, "read", code, error);
    if (out->size <= largest)
        return true;
    cb_fail(error, "it is larger than the limit of %zu MB", largest >> 20);
    cb_error_locate(error, "", path, 0);
    return false;
}

bool cb_make_folders_for(const char *path, cb_error *error)
{
    char *folder = cb_copy_string(path);
    bool good = true;
    for (char *slash = strchr(folder + (*folder == '/'), '/'); good && slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        good = cb_is_folder(folder) || mkdir(folder, 0777) == 0 ||
               fail_on(folder, "make", errno, error);
        *slash = '/';
    }
    free(folder);
    return good;
}

// A temporary file is locked for as long as it is being written, so one that can be locked was left
// by a program that was killed.
static void remove_abandoned(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (fnmatch(".camber-*-*.tmp", entry->d_name, 0) != 0)
            continue;
        int file = openat(dirfd(folder), entry->d_name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
        close(file);
    }
    closedir(folder);
}

// False if another program took it for abandoned first. Where there are no locks, none does.
static bool claim(FILE *file)
{
    struct stat status;
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK;
    return fstat(fileno(file), &status) != 0 || status.st_nlink > 0;
}

// Beside the target, under a name that this process never uses again. NULL leaves the cause in
// errno.
static FILE *open_temporary(const char *target, cb_bytes *name)
{
    static unsigned long made;
    const char *slash = strrchr(target, '/');
    cb_bytes_print(name, "%.*s.", slash ? (int)(slash + 1 - target) : 0, target);
    remove_abandoned(name->data);
    for (size_t dot = name->size;; name->size = dot) {
        cb_bytes_print(name, "camber-%ld-%lu.tmp", (long)getpid(), made++);
        FILE *file = fopen(name->data, "wbx");
        if (file ? claim(file) : errno != EEXIST)
            return file;
        if (file)
            fclose(file);
    }
}

struct cb_writer {
    FILE *file;
    char *path;
    char *target; // that the temporary file will replace, or NULL if there is none
    cb_bytes temporary;
    int failure; // an errno, or zero
};

cb_writer *cb_writer_open(const char *path, cb_error *error)
{
    cb_writer *writer = cb_alloc(1, sizeof *writer);
    writer->path = cb_copy_string(path);
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        char *linked = realpath(path, NULL); // a link is written through, not replaced
        writer->target = linked ? linked : cb_copy_string(path);
    }
    writer->file =
        writer->target ? open_temporary(writer->target, &writer->temporary) : fopen(path, "wb");
    if (writer->file)
        return writer;
    writer->failure = errno;
    cb_writer_close(writer, error);
    return NULL;
}

static void check(cb_writer *writer, bool good)
{
    if (!good && !writer->failure)
        writer->failure = errno;
}

void cb_writer_add(cb_writer *writer, const cb_bytes *data)
{
    if (!writer->failure && data->size > 0)
        check(writer, fwrite(data->data, 1, data->size, writer->file) == data->size);
}

bool cb_writer_close(cb_writer *writer, cb_error *error)
{
    if (writer->file && writer->target) {
        // It is renamed before it is closed, which unlocks it.
        check(writer, fflush(writer->file) == 0 && fsync(fileno(writer->file)) == 0);
        if (!writer->failure)
            check(writer, rename(writer->temporary.data, writer->target) == 0);
        if (writer->failure)
            remove(writer->temporary.data);
    }
    if (writer->file)
        check(writer, fclose(writer->file) == 0);
    bool good = !writer->failure || fail_on(writer->path, "write", writer->failure, error);
    cb_bytes_free(&writer->temporary);
    free(writer->target);
    free(writer->path);
    free(writer);
    return good;
}

bool cb_write_file(const char *path, const cb_bytes *data, cb_error *error)
{
    cb_writer *writer = cb_writer_open(path, error);
    if (!writer)
        return false;
    cb_writer_add(writer, data);
    return cb_writer_close(writer, error);
}
