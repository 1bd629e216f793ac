/* The counters are relaxed throughout: they deal out offsets and add up figures, and guard no data.
 * Files are made and freed on one thread. */
#include "search/store/spill/spill.h"

#include "core/team.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

struct spill {
    int folder;
    size_t users; /* its opener, and each file */
    _Atomic uint64_t written, read, held, most_held;
    char path[];
};

struct spill_file {
    spill *spill;
    int descriptor;
    _Atomic uint64_t end;
};

static uint64_t add_to(_Atomic uint64_t *counter, uint64_t amount) {
    return atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

static uint64_t value_of(const _Atomic uint64_t *counter) {
    return atomic_load_explicit(counter, memory_order_relaxed);
}

/* Network file systems cannot make a file without a name, so there it has one for an instant. */
static int make_file(const spill *spill) {
    int file = openat(spill->folder, ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file >= 0 || (errno != EOPNOTSUPP && errno != EISDIR)) return file;
    for (uint64_t attempt = (uintptr_t)spill;; attempt++) {
        char name[64];
        snprintf(name, sizeof name, "breadth-%d-%" PRIx64, (int)getpid(), checksum_add(0, attempt));
        file = openat(spill->folder, name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
        if (file >= 0) unlinkat(spill->folder, name, 0);
        if (file >= 0 || errno != EEXIST) return file;
    }
}

spill *spill_open(run *run, const char *folder) {
    const size_t length = strlen(folder) + 1;
    spill *made = memory_zeroed(run, 1, sizeof *made + length);
    if (!made) return NULL;
    memcpy(made->path, folder, length);
    made->users = 1;
    made->folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    const int trial = made->folder < 0 ? -1 : make_file(made);
    if (trial >= 0) {
        close(trial);
        return made;
    }
    const int error = errno;
    run_record_failure(run,
                       error == ENOENT || error == ENOTDIR ? BREADTH_INVALID : BREADTH_IO_FAILED,
                       "%s: cannot spill there: %s", folder, strerror(error));
    spill_close(run, made);
    return NULL;
}

void spill_close(run *run, spill *spill) {
    if (!spill || --spill->users) return;
    if (spill->folder >= 0) close(spill->folder);
    memory_free(run, spill);
}

spill_usage spill_usage_of(const spill *spill) {
    const uint64_t held = value_of(&spill->held);
    return (spill_usage){value_of(&spill->written), value_of(&spill->read), held,
                         most_of(held, value_of(&spill->most_held))};
}

bool spill_poll(const spill *spill, run *run, unsigned member) {
    if (spill && member == 0) run->progress.disk = value_of(&spill->held);
    return team_poll(run, member);
}

static bool fail_to_write(run *run, const spill *spill, int error) {
    return run_fail(run, BREADTH_OUT_OF_MEMORY,
                    "%s: ran out of room after spilling %.1f MiB there: %s", spill->path,
                    (double)value_of(&spill->held) / (1 << 20), strerror(error));
}

spill_file *spill_file_new(run *run, spill *spill) {
    spill_file *file = memory_zeroed(run, 1, sizeof *file);
    if (!file) return NULL;
    file->spill = spill;
    file->descriptor = make_file(spill);
    if (file->descriptor >= 0) {
        spill->users++;
        return file;
    }
    const int error = errno;
    fail_to_write(run, spill, access(spill->path, F_OK) == 0 ? error : errno);
    memory_free(run, file);
    return NULL;
}

void spill_file_free(run *run, spill_file *file) {
    if (!file) return;
    spill *spill = file->spill;
    atomic_store_explicit(&spill->most_held, spill_usage_of(spill).most_held, memory_order_relaxed);
    add_to(&spill->held, -value_of(&file->end));
    close(file->descriptor);
    memory_free(run, file);
    spill_close(run, spill);
}

bool spill_append(run *run, spill_file *file, const uint64_t *words, size_t count,
                  uint64_t *offset) {
    const size_t bytes = count * sizeof *words;
    *offset = add_to(&file->end, bytes);
    add_to(&file->spill->held, bytes);
    for (size_t done = 0; done < bytes;) {
        const ssize_t written = pwrite(file->descriptor, (const char *)words + done, bytes - done,
                                       (off_t)(*offset + done));
        if (written > 0)
            done += (size_t)written;
        else if (written == 0 || errno != EINTR)
            return fail_to_write(run, file->spill, written ? errno : ENOSPC);
    }
    add_to(&file->spill->written, bytes);
    return true;
}

bool spill_write(run *run, spill_file *file, const uint64_t *words, size_t count, extent *written) {
    *written = (extent){.words = count, .checksum = checksum_words(words, count)};
    return spill_append(run, file, words, count, &written->offset);
}

int extent_read(int descriptor, extent extent, uint64_t *words) {
    for (size_t done = 0, bytes = extent.words * sizeof *words; done < bytes;) {
        const ssize_t got =
            pread(descriptor, (char *)words + done, bytes - done, (off_t)(extent.offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return got ? errno : EBADMSG;
    }
    return checksum_words(words, extent.words) == extent.checksum ? 0 : EBADMSG;
}

bool spill_read(run *run, const spill_file *file, extent extent, uint64_t *words) {
    const int error = extent_read(file->descriptor, extent, words);
    add_to(&file->spill->read, extent.words * sizeof *words);
    return !error ||
           run_fail(run, BREADTH_IO_FAILED, "%s: cannot read what was spilled there: %s",
                    file->spill->path, error == EBADMSG ? "it is damaged" : strerror(error));
}

void spill_prefetch(const spill_file *file, extent extent) {
    if (extent.words)
        posix_fadvise(file->descriptor, (off_t)extent.offset,
                      (off_t)(extent.words * sizeof(uint64_t)), POSIX_FADV_WILLNEED);
}

static int copy_file(const spill_file *file, int folder, const char *name) {
    const int copy = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (copy < 0) return errno;
    int error = 0;
    off_t offset = 0;
    for (ssize_t sent = 1; sent && !error;) {
        sent = sendfile(copy, file->descriptor, &offset, 1 << 30);
        if (sent < 0 && errno != EINTR) error = errno;
    }
    if (!error && fsync(copy) != 0) error = errno;
    return close(copy) == 0 || error ? error : errno;
}

int spill_keep(const spill_file *file, int folder, const char *name) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file->descriptor);
    if (linkat(AT_FDCWD, path, folder, name, AT_SYMLINK_FOLLOW) != 0)
        return copy_file(file, folder, name);
    return fsync(file->descriptor) == 0 ? 0 : errno;
}
