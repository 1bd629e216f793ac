#include "search/checkpoint/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each rank is a thread, with a disk of its own. */
static _Thread_local struct disk {
    disk_fault fault;
    size_t strike_at, calls, commits;
    bool unsynced_data, unsynced_part_name, unsynced_rename, no_links;
    char newest_part[64];
} disk;

void disk_plan(disk_fault fault, size_t call) {
    disk = (struct disk){.fault = fault, .strike_at = call};
}

bool disk_has_struck(void) { return disk.fault != DISK_SOUND && disk.calls > disk.strike_at; }
void disk_forbid_links(void) { disk.no_links = true; }
size_t disk_commits(void) { return disk.commits; }

static bool kills_next(void) { return disk.fault == DISK_KILL && disk.calls == disk.strike_at; }

static bool fails(void) {
    if (kills_next()) _exit(KILLED);
    const size_t call = disk.calls++;
    errno = ENOSPC;
    return disk.fault == DISK_FULL ? call >= disk.strike_at
                                   : disk.fault == DISK_FAIL_ONCE && call == disk.strike_at;
}

static void forbid(bool danger, const char *what) {
    if (!danger) return;
    fprintf(stderr, "a power cut could lose the checkpoint: %s\n", what);
    abort();
}

static bool is_part(const char *name) { return strncmp(name, "states-", strlen("states-")) == 0; }

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
int __real_openat(int folder, const char *name, int flags, ...);
int __wrap_openat(int folder, const char *name, int flags, ...);
ssize_t __real_write(int file, const void *bytes, size_t count);
ssize_t __wrap_write(int file, const void *bytes, size_t count);
int __wrap_fsync(int file);
int __real_renameat(int from_folder, const char *from, int to_folder, const char *to);
int __wrap_renameat(int from_folder, const char *from, int to_folder, const char *to);
int __real_unlinkat(int folder, const char *name, int flags);
int __wrap_unlinkat(int folder, const char *name, int flags);

int __real_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags);
int __wrap_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags);

int __wrap_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    if (fails()) return -1;
    errno = EXDEV;
    disk.unsynced_data = disk.unsynced_part_name = true;
    return disk.no_links ? -1 : __real_linkat(from_folder, from, to_folder, to, flags);
}

int __wrap_openat(int folder, const char *name, int flags, ...) {
    if (flags & O_EXCL && fails()) return -1;
    if (flags & O_EXCL && is_part(name) && !strchr(name, '.')) {
        disk.unsynced_data = false; /* a new attempt */
        disk.unsynced_part_name = true;
        snprintf(disk.newest_part, sizeof disk.newest_part, "%s", name);
    }
    return __real_openat(folder, name, flags, 0600);
}

ssize_t __wrap_write(int file, const void *bytes, size_t count) {
    if (kills_next()) __real_write(file, bytes, count / 2);
    if (fails()) return -1;
    disk.unsynced_data = true;
    /* A write may always be short. */
    return __real_write(file, bytes, count > 100 ? count - count / 4 : count);
}

int __wrap_fsync(int file) {
    struct stat status;
    if (fstat(file, &status) != 0 || fails()) return -1;
    if (S_ISDIR(status.st_mode))
        disk.unsynced_part_name = disk.unsynced_rename = false;
    else
        disk.unsynced_data = false;
    return 0;
}

int __wrap_renameat(int from_folder, const char *from, int to_folder, const char *to) {
    forbid(disk.unsynced_data, "a file was not synced");
    forbid(disk.unsynced_part_name, "the name of a part was not synced");
    if (fails()) return -1;
    disk.unsynced_rename = true;
    disk.newest_part[0] = '\0';
    disk.commits++;
    return __real_renameat(from_folder, from, to_folder, to);
}

int __wrap_unlinkat(int folder, const char *name, int flags) {
    if (faccessat(folder, name, F_OK, 0) != 0) return -1;
    forbid(is_part(name) && disk.unsynced_rename &&
               (strcspn(name, ".") != strlen(disk.newest_part) ||
                strncmp(name, disk.newest_part, strlen(disk.newest_part)) != 0),
           "a part went before the manifest that replaced it was synced");
    if (fails() && disk.fault != DISK_FULL) return -1;
    return __real_unlinkat(folder, name, flags);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
