#include "search/checkpoint/folder.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PART_PREFIX "states-"

/* A file, because NFS locks only what is open for writing. */
static const char LOCK_NAME[] = "lock";

static int open_folder(int within, const char *path) {
    return openat(within, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static bool fail_to_use(run *run, const folder *folder) {
    return run_fail(run, BREADTH_IO_FAILED, "%s: cannot keep a checkpoint there: %s", folder->path,
                    strerror(errno));
}

/* A parent that cannot be read cannot be synced either, which is no reason to refuse. */
static void sync_parent(const folder *folder) {
    const int parent = open_folder(folder->descriptor, "..");
    if (parent < 0) return;
    fsync(parent);
    close(parent);
}

bool folder_lock(run *run, folder *folder) {
    const bool made = mkdir(folder->path, 0777) == 0;
    if (!made && errno != EEXIST) return fail_to_use(run, folder);
    folder->descriptor = open_folder(AT_FDCWD, folder->path);
    if (folder->descriptor < 0 || faccessat(folder->descriptor, ".", W_OK, AT_EACCESS) != 0)
        return fail_to_use(run, folder);
    if (made) sync_parent(folder);
    folder->lock = openat(folder->descriptor, LOCK_NAME, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0) return fail_to_use(run, folder);
    if (flock(folder->lock, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno == EWOULDBLOCK)
        return run_fail(run, BREADTH_IO_FAILED, "%s: another search is using this checkpoint",
                        folder->path);
    /* Clusters often mount their scratch space without locks. */
    run_warn(run, "%s: cannot be locked (%s), so make sure that no other search uses it",
             folder->path, strerror(errno));
    return true;
}

bool folder_join(run *run, folder *folder) {
    folder->descriptor = open_folder(AT_FDCWD, folder->path);
    return (folder->descriptor >= 0 && faccessat(folder->descriptor, LOCK_NAME, F_OK, 0) == 0) ||
           run_fail(run, BREADTH_IO_FAILED, "%s: all ranks must share the checkpoint's folder: %s",
                    folder->path, strerror(errno));
}

void folder_close(folder *folder) {
    if (folder->lock >= 0) {
        flock(folder->lock, LOCK_UN); /* a forked child would otherwise go on holding it */
        close(folder->lock);
    }
    if (folder->descriptor >= 0) close(folder->descriptor);
}

file_name part_name(uint64_t generation, uint64_t part) {
    file_name name;
    snprintf(name.text, sizeof name.text, PART_PREFIX "%" PRIu64 "-%" PRIu32, generation,
             (uint32_t)part);
    return name;
}

int folder_sync(const folder *folder) {
    /* EINVAL is from a file system that has nothing to do for a folder. */
    return fsync(folder->descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

int folder_commit(const folder *folder) {
    const int in = folder->descriptor;
    return renameat(in, NEW_MANIFEST_NAME.text, in, MANIFEST_NAME.text) == 0 ? 0 : errno;
}

bool folder_has(const folder *folder, file_name name) {
    struct stat about;
    return fstatat(folder->descriptor, name.text, &about, AT_SYMLINK_NOFOLLOW) == 0;
}

int folder_remove(const folder *folder, file_name name) {
    return !folder_has(folder, name) || unlinkat(folder->descriptor, name.text, 0) == 0 ? 0 : errno;
}
