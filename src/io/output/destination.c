#include "io/output/destination.h"

#include "io/wait.h"

#include <fcntl.h>
#include <stdio.h>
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

/* Gives the draft a free name beside the target, creating it unless it is open already. */
static bool name_draft(destination *to, mode_t mode) {
    for (unsigned attempt = 0; attempt < MOST_DRAFT_NAMES; attempt++) {
        char name[48];
        snprintf(name, sizeof name, ".breadth-%ld-%u.tmp", (long)getpid(), attempt);
        memcpy(to->draft, to->target, sizeof to->draft);
        if (!rename_last_part(to->draft, name)) break;
        if (to->descriptor >= 0) {
            if (!linkat(AT_FDCWD, path_of(to->descriptor).text, AT_FDCWD, to->draft,
                        AT_SYMLINK_FOLLOW))
                return true;
        } else {
            to->descriptor = open(to->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
            if (to->descriptor >= 0) return true;
        }
        if (errno != EEXIST) break;
    }
    to->draft[0] = '\0';
    return false;
}

/* A draft with no name leaves nothing behind even if the process is killed. Not every file system
 * has those, and naming one later needs /proc. */
static bool create_draft(destination *to, mode_t mode) {
    char folder[PATH_MAX];
    memcpy(folder, to->target, sizeof folder);
    if (!rename_last_part(folder, ".")) return false;
    to->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (to->descriptor >= 0 && access(path_of(to->descriptor).text, F_OK) == 0) return true;
    if (to->descriptor >= 0) close(to->descriptor);
    to->descriptor = -1;
    return name_draft(to, mode);
}

static bool open_draft(destination *to, const struct stat *earlier) {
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

static bool is_open_as(const struct stat *about, int descriptor) {
    struct stat open;
    return fstat(descriptor, &open) == 0 && open.st_dev == about->st_dev &&
           open.st_ino == about->st_ino;
}

bool destination_open(run *run, destination *to, const char *path) {
    to->descriptor = -1;
    to->borrowed = to->may_block = false;
    to->target[0] = to->draft[0] = '\0';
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
    to->may_block = S_ISFIFO(about.st_mode) || S_ISSOCK(about.st_mode) || isatty(to->descriptor);
    return true;
}

bool destination_write(run *run, destination *to, const void *bytes, size_t length) {
    /* A borrowed descriptor cannot be made non-blocking, as other programs share that setting.
     * A pipe that is ready takes PIPE_BUF bytes without waiting. */
    bool watched = run->options.timeout_seconds > 0 || run->options.on_progress;
    size_t most = to->may_block && to->borrowed && watched ? PIPE_BUF : MOST_BETWEEN_POLLS;
    for (const char *at = bytes, *end = at + length; at < end;) {
        if (!(to->may_block ? wait_until_ready(run, to->descriptor, POLLOUT) : run_poll(run)))
            return false;
        size_t left = (size_t)(end - at);
        ssize_t written = write(to->descriptor, at, left < most ? left : most);
        if (written < 0 && !worth_retrying(errno)) return fail(run, to);
        if (written > 0) at += written;
    }
    return true;
}

bool destination_commit(run *run, destination *to) {
    if (!to->target[0]) return true;
    if (!to->draft[0] && !name_draft(to, 0)) return fail(run, to);
    int closed = close(to->descriptor); /* where a network file system reports a failed write */
    to->descriptor = -1;
    if (closed != 0 || rename(to->draft, to->target) != 0) return fail(run, to);
    to->draft[0] = '\0';
    return true;
}

void destination_close(destination *to) {
    if (to->descriptor >= 0 && !to->borrowed) close(to->descriptor);
    if (to->draft[0]) unlink(to->draft);
}
