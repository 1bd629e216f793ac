#include "io/output/destination.h"

#include "core/fnv.h"
#include "io/wait.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_DRAFT_NAMES = 10000, MOST_BETWEEN_POLLS = 4 << 20 };

static const mode_t NEW_FILE_MODE = 0666;

static bool fail(run *run, const destination *to) {
    return run_fail(run, BREADTH_IO_FAILED, "%.700s: cannot write: %s",
                    strcmp(to->name, "-") == 0 ? "standard output" : to->name, strerror(errno));
}

/* Puts `name` in place of the last part of `path`, or of all of it if `name` is absolute. */
static bool rename_last_part(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && *name != '/' ? (size_t)(slash + 1 - path) : 0, added = strlen(name) + 1;
    errno = ENAMETOOLONG;
    if (kept + added > PATH_MAX) return false;
    memcpy(path + kept, name, added);
    return true;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX]) {
    for (unsigned links = 0; links < MOST_LINKS; links++) {
        char next[PATH_MAX];
        ssize_t length = readlink(path, next, sizeof next - 1);
        if (length < 0) return true;
        next[length] = '\0';
        if (!rename_last_part(path, next)) return false;
    }
    errno = ELOOP;
    return false;
}

typedef struct descriptor_path {
    char text[32];
} descriptor_path;

static descriptor_path path_of(int descriptor) {
    descriptor_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

static bool is_open_as(const struct stat *about, int descriptor) {
    struct stat open;
    return fstat(descriptor, &open) == 0 && open.st_dev == about->st_dev &&
           open.st_ino == about->st_ino;
}

static bool has_name(int descriptor, const char *path) {
    struct stat about;
    return lstat(path, &about) == 0 && is_open_as(&about, descriptor);
}

/* A draft is locked for as long as its writer lives, so one that can be locked was left by a kill.
 */
static void remove_if_abandoned(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && has_name(descriptor, path)) unlink(path);
    close(descriptor);
}

static bool link_as(int descriptor, const char *path) {
    return linkat(AT_FDCWD, path_of(descriptor).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Fails with EEXIST if the name is taken, or is taken away before the lock is had. */
static bool take_draft_name(destination *to, mode_t mode) {
    if (to->descriptor >= 0) {
        flock(to->descriptor, LOCK_EX | LOCK_NB);
        return link_as(to->descriptor, to->draft);
    }
    to->descriptor = open(to->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (to->descriptor < 0) return false;
    bool contested = flock(to->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!contested && has_name(to->descriptor, to->draft)) return true;
    close(to->descriptor);
    to->descriptor = -1;
    errno = EEXIST;
    return false;
}

/* Gives the draft a name beside the target, creating it unless it is open already. Every run on a
 * machine tries the same names, and so clears away what a killed one left. Other machines use other
 * names, since a network file system may not share locks. */
static bool name_draft(destination *to, mode_t mode) {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    for (unsigned attempt = 0; attempt < MOST_DRAFT_NAMES; attempt++) {
        char name[48];
        snprintf(name, sizeof name, ".breadth-%016" PRIx64 "-%u.tmp",
                 fnv_add(FNV_START, host, strlen(host)), attempt);
        memcpy(to->draft, to->target, sizeof to->draft);
        if (!rename_last_part(to->draft, name)) break;
        remove_if_abandoned(to->draft);
        if (take_draft_name(to, mode)) return true;
        if (errno != EEXIST) break;
    }
    to->draft[0] = '\0';
    return false;
}

static bool folder_of(const destination *to, char folder[PATH_MAX]) {
    memcpy(folder, to->target, PATH_MAX);
    return rename_last_part(folder, ".");
}

/* A draft with no name leaves nothing behind even if the process is killed. Not every file system
 * has those, and naming one later needs /proc. */
static bool create_draft(destination *to, mode_t mode) {
    char folder[PATH_MAX];
    if (!folder_of(to, folder)) return false;
    to->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (to->descriptor >= 0 && access(path_of(to->descriptor).text, F_OK) == 0) return true;
    if (to->descriptor >= 0) close(to->descriptor);
    to->descriptor = -1;
    return name_draft(to, mode);
}

static bool open_draft(destination *to, const struct stat *earlier) {
    to->can_seek = true;
    memcpy(to->target, to->name, sizeof to->target);
    if (!follow_links(to->target)) return false;
    if (!earlier) return create_draft(to, NEW_FILE_MODE);
    /* Renaming would succeed over a file that its owner made read-only. */
    if (faccessat(AT_FDCWD, to->target, W_OK, AT_EACCESS) != 0) return false;
    if (!create_draft(to, S_IRUSR | S_IWUSR)) return false;
    /* Only some users may give a file away, and only some file systems have modes. */
    bool same_group = fchown(to->descriptor, earlier->st_uid, earlier->st_gid) == 0 ||
                      fchown(to->descriptor, (uid_t)-1, earlier->st_gid) == 0;
    fchmod(to->descriptor, earlier->st_mode & (same_group ? 0777 : 0707));
    return true;
}

/* A named pipe cannot be opened until it has a reader, and there is nothing to wait on. */
static bool open_directly(run *run, destination *to, const struct stat *about) {
    do to->descriptor = open(to->name, O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    while (to->descriptor < 0 && errno == ENXIO && S_ISFIFO(about->st_mode) &&
           (poll(NULL, 0, WAIT_MILLISECONDS), run_poll(run)));
    return to->descriptor >= 0;
}

static bool may_block(int descriptor) {
    struct stat about;
    return fstat(descriptor, &about) == 0 && (S_ISFIFO(about.st_mode) || S_ISSOCK(about.st_mode) ||
                                              (S_ISCHR(about.st_mode) && isatty(descriptor)));
}

void destination_adopt(destination *to, int descriptor, const char *name) {
    to->descriptor = descriptor;
    to->borrowed = true;
    to->may_block = may_block(descriptor);
    snprintf(to->name, sizeof to->name, "%s", name);
}

bool destination_open(run *run, destination *to, const char *path) {
    to->descriptor = -1;
    if (!path || !*path) return run_fail(run, BREADTH_INVALID, "no file was named for the output");
    errno = ENAMETOOLONG;
    if (snprintf(to->name, sizeof to->name, "%s", path) >= PATH_MAX) return fail(run, to);
    struct stat about;
    bool standard = strcmp(path, "-") == 0;
    if ((standard ? fstat(STDOUT_FILENO, &about) : stat(path, &about)) != 0)
        return (errno == ENOENT && open_draft(to, NULL)) || fail(run, to);
    /* Replacing the file behind /dev/stdout would cut off all else that is printed there. */
    to->borrowed = is_open_as(&about, STDOUT_FILENO) || is_open_as(&about, STDERR_FILENO);
    if (to->borrowed)
        to->descriptor = is_open_as(&about, STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO;
    else if (!(S_ISREG(about.st_mode) ? open_draft(to, &about) : open_directly(run, to, &about)))
        return fail(run, to);
    to->may_block = may_block(to->descriptor);
    to->can_seek = !to->borrowed && lseek(to->descriptor, 0, SEEK_CUR) == 0;
    return true;
}

/* A borrowed descriptor cannot be made non-blocking, as other programs share that setting. A pipe
 * that is ready takes PIPE_BUF bytes without waiting, and an empty one all that it can hold. */
static size_t room_without_waiting(int descriptor) {
    int unread;
    if (ioctl(descriptor, FIONREAD, &unread) != 0 || unread) return PIPE_BUF;
    const int capacity = fcntl(descriptor, F_GETPIPE_SZ);
    return capacity > 0 ? (size_t)capacity : PIPE_BUF;
}

bool destination_write(run *run, const destination *to, const void *bytes, size_t length,
                       uint64_t offset) {
    const bool is_watched = run->options.timeout_seconds > 0 || run->options.on_progress;
    const bool must_not_wait = to->may_block && to->borrowed && is_watched;
    for (const char *at = bytes, *end = at + length; at < end;) {
        if (!(to->may_block ? wait_until_ready(run, to->descriptor, POLLOUT) : run_poll(run)))
            return false;
        size_t left = (size_t)(end - at);
        const size_t piece =
            least_of(left, must_not_wait && left > PIPE_BUF ? room_without_waiting(to->descriptor)
                                                            : MOST_BETWEEN_POLLS);
        ssize_t written = offset == IN_SEQUENCE
                              ? write(to->descriptor, at, piece)
                              : pwrite(to->descriptor, at, piece, (off_t)(offset + length - left));
        if (written < 0 && !worth_retrying(errno)) return fail(run, to);
        if (written > 0) at += written;
    }
    return true;
}

/* Some file systems have nothing to sync, and say so. */
static bool sync_file(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL; }

/* Makes the new name last. The file is in place by now, so a failure here changes nothing. */
static void sync_folder(const destination *to) {
    char folder[PATH_MAX];
    int descriptor = folder_of(to, folder) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

/* The data is synced first, so that a power cut leaves the old file or the new. A draft gets a name
 * of its own only to replace another file, and only for the time between two calls. */
bool destination_commit(run *run, destination *to) {
    if (!to->target[0]) return true;
    if (!sync_file(to->descriptor)) return fail(run, to);
    if (to->draft[0] || !link_as(to->descriptor, to->target)) {
        if (!to->draft[0] && !name_draft(to, 0)) return fail(run, to);
        if (rename(to->draft, to->target) != 0) return fail(run, to);
        to->draft[0] = '\0';
    }
    sync_folder(to);
    return true;
}

void destination_close(destination *to) {
    if (to->draft[0]) unlink(to->draft); /* while it is still locked, and so still ours */
    if (to->descriptor >= 0 && !to->borrowed) close(to->descriptor);
}
