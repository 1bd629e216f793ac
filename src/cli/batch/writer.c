#include "cli/batch/writer.h"

#include "cli/output/console.h"
#include "cli/output/paths.h"
#include "cli/support/process.h"
#include "cli/support/status.h"
#include "core/fnv.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16 };

static bool system_failed(writer *writer) {
    if (!writer->status)
        writer->status =
            fail(&writer->error, BREADTH_IO_FAILED, "%s: %s", writer->name, strerror(errno));
    return false;
}

static bool is_compressed(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, ".gz") == 0;
}

static bool may_reach_screen(int descriptor) {
    struct stat file;
    return isatty(descriptor) || (fstat(descriptor, &file) == 0 && S_ISFIFO(file.st_mode));
}

/* Opens the descriptor or, with -1, the writer's name. */
static bool open_output(writer *writer, int descriptor) {
    breadth_options options = breadth_options_defaults();
    if (descriptor < 0 ? is_stream(writer->name) : !writer->has_file)
        options.on_progress = until_stalled;
    options.context = &writer->give_up_at;
    writer->status = descriptor < 0 ? breadth_output_open(writer->name, &options, &writer->output,
                                                          &writer->error)
                                    : breadth_output_adopt(descriptor, writer->name, &options,
                                                           &writer->output, &writer->error);
    return !writer->status;
}

static bool commit_output(writer *writer) {
    writer->status = breadth_output_commit(writer->output, &writer->error);
    writer->output = NULL;
    return !writer->status;
}

static bool still_has_name(const writer *writer) {
    struct stat opened, named;
    return fstat(writer->file, &opened) != 0 ||
           (stat(writer->name, &named) == 0 && opened.st_dev == named.st_dev &&
            opened.st_ino == named.st_ino);
}

/* A run that resumes may replace the file, so the lock counts only if it is on the one that has the
 * name. On a file system with no locks, the run goes on without. */
static bool lock_file(writer *writer, int mode) {
    do {
        if (writer->has_file) close(writer->file);
        writer->file = open(writer->name, mode | O_CREAT | O_CLOEXEC, 0666);
        writer->has_file = writer->file >= 0;
        if (!writer->has_file) return system_failed(writer);
        if (flock(writer->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
            writer->status =
                refuse(&writer->error, "%s: another run is writing to this file", writer->name);
    } while (!writer->status && !still_has_name(writer));
    return !writer->status;
}

static bool cut_file(writer *writer, uint64_t kept_bytes) {
    if (ftruncate(writer->file, (off_t)kept_bytes) != 0) return system_failed(writer);
    return open_output(writer, writer->file);
}

bool writer_open(writer *writer, const output_request *request) {
    const char *path = writer->name = request->path;
    const bool is_plain_file = path && !is_stream(path) && !is_compressed(path);
    if (is_plain_file && !lock_file(writer, (request->resume ? O_RDWR : O_WRONLY) | O_APPEND))
        return false;
    if (is_plain_file && request->resume) return true;
    writer->is_on_trial = path && holds_earlier_result(path);
    if (is_plain_file) return open_output(writer, writer->is_on_trial ? -1 : writer->file);
    if (request->resume) {
        writer->status = refuse(&writer->error, "--resume needs -o to name a plain file");
        return false;
    }
    if (path && !is_standard(path)) {
        writer->may_reach_screen = is_stream(path) && strcmp(path, "/dev/null") != 0;
        return open_output(writer, -1);
    }
    const bool taken = is_standard(request->distances) || is_standard(request->image) ||
                       is_standard(request->edges) || is_standard(request->plot);
    const int descriptor = taken ? STDERR_FILENO : STDOUT_FILENO;
    writer->name = taken ? "standard error" : "standard output";
    writer->may_reach_screen = may_reach_screen(descriptor);
    return open_output(writer, descriptor);
}

static bool put(writer *writer, const char *bytes, size_t length) {
    if (writer->may_reach_screen) console_make_way();
    writer->status = breadth_output_write(writer->output, bytes, length, &writer->error);
    return !writer->status;
}

bool writer_flush(writer *writer) {
    if (!writer->status && writer->output)
        writer->status = breadth_output_flush(writer->output, &writer->error);
    return !writer->status;
}

/* If all that is kept is the start of the file and comes before this job, the rest is cut off and
 * new answers follow. Otherwise the file stays as it is until a merged copy replaces it. */
static bool begin_resuming(writer *writer, uint64_t job) {
    writer->is_resuming = false;
    uint64_t end = 0;
    for (size_t i = 0; i < writer->kept.count; i++) {
        const kept_run *run = &writer->kept.runs[i];
        writer->is_merging = run->first_byte != end || run->first_job > job;
        if (writer->is_merging) return open_output(writer, -1);
        end = run->end_byte;
    }
    writer->runs_placed = writer->kept.count;
    return cut_file(writer, end);
}

static bool copy_run(writer *writer, const kept_run *run) {
    char block[BLOCK];
    for (uint64_t at = run->first_byte; at < run->end_byte;) {
        size_t wanted = run->end_byte - at < BLOCK ? run->end_byte - at : BLOCK;
        errno = ENODATA; /* if someone has shortened the file */
        ssize_t got = pread(writer->file, block, wanted, (off_t)at);
        if (got <= 0) return system_failed(writer);
        if (!put(writer, block, (size_t)got)) return false;
        at += (uint64_t)got;
    }
    return true;
}

/* Puts the draft in place as soon as may be, so that later answers survive a kill. */
static bool end_merging(writer *writer) {
    writer->is_merging = false;
    return commit_output(writer) && lock_file(writer, O_WRONLY | O_APPEND) &&
           open_output(writer, writer->file);
}

static bool place_kept_before(writer *writer, uint64_t job) {
    if (writer->status || (writer->is_resuming && !begin_resuming(writer, job))) return false;
    for (; writer->runs_placed < writer->kept.count; writer->runs_placed++) {
        const kept_run *run = &writer->kept.runs[writer->runs_placed];
        if (run->first_job > job) return true;
        if (!copy_run(writer, run)) return false;
    }
    return !writer->is_merging || end_merging(writer);
}

bool writer_write(writer *writer, uint64_t job, const text *answer) {
    if (answer->failed && writer_flush(writer)) writer->status = no_memory(&writer->error);
    if (writer->status || !answer->length) return !writer->status;
    if (writer->name)
        return place_kept_before(writer, job) && put(writer, answer->bytes, answer->length);
    writer->digest = fnv_add(writer->digest, answer->bytes, answer->length);
    return true;
}

bool writer_confirm(writer *writer) {
    writer->has_answer = true;
    if (writer->status || !writer->is_on_trial || !writer->has_file) return !writer->status;
    writer->is_on_trial = false;
    return end_merging(writer);
}

bool writer_close(writer *writer) {
    /* A compressed file cannot grow line by line, so it is on trial to the end. */
    const bool is_wanted = !writer->is_on_trial || (writer->has_answer && !interrupted());
    if (place_kept_before(writer, UINT64_MAX) && writer->output && is_wanted) commit_output(writer);
    breadth_output_free(writer->output);
    if (writer->has_file && close(writer->file) != 0) system_failed(writer);
    free(writer->kept.runs);
    return !writer->status;
}
