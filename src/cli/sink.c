#include "cli/sink.h"

#include "cli/console.h"
#include "cli/process.h"
#include "cli/status.h"
#include "core/fnv.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, GRACE_SECONDS = 1 };

static bool system_failed(sink *sink) {
    if (!sink->status)
        sink->status = fail(&sink->error, BREADTH_IO_FAILED, "%s: %s", sink->name, strerror(errno));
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

/* The answers so far are still worth writing after a signal, unless their reader has stalled. */
static bool within_grace(const breadth_progress *progress, void *context) {
    (void)progress;
    sink *sink = context;
    if (!interrupted()) return true;
    if (sink->give_up_at == 0) sink->give_up_at = now() + GRACE_SECONDS;
    return now() < sink->give_up_at;
}

static bool open_whole(sink *sink) {
    breadth_options options = breadth_options_defaults();
    options.on_progress = is_stream(sink->name) ? within_grace : NULL;
    options.context = sink;
    sink->status = breadth_output_open(sink->name, &options, &sink->whole, &sink->error);
    return !sink->status;
}

static bool open_file(sink *sink, int mode) {
    sink->descriptor = open(sink->name, mode | O_CREAT | O_CLOEXEC, 0666);
    sink->owns_descriptor = sink->descriptor >= 0;
    sink->may_reach_screen = sink->owns_descriptor && may_reach_screen(sink->descriptor);
    return sink->owns_descriptor || system_failed(sink);
}

static bool commit_whole(sink *sink) {
    if (!sink_flush(sink)) return false;
    sink->status = breadth_output_commit(sink->whole, &sink->error);
    sink->whole = NULL;
    return !sink->status;
}

static void warn_of_change(const char *input) {
    breadth_error warning;
    explain(&warning,
            "%s has changed since the answers were written; its old answer is kept, unless you "
            "delete that line",
            input);
    console_say("warning: ", warning.message);
}

bool sink_open(sink *sink, const inputs *inputs, const char *fingerprint) {
    const request *request = inputs->request;
    const char *path = request->output;
    if (request->resume) {
        sink->status = is_stream(path) || is_compressed(path)
                           ? refuse(&sink->error, "--resume needs -o to name a plain file")
                           : resume_scan(&sink->kept, inputs, fingerprint, &sink->error);
        if (sink->status) return false;
        if (sink->kept.changed_input && !request->quiet) warn_of_change(sink->kept.changed_input);
    }
    if (!path || is_standard(path)) {
        bool taken = is_standard(request->distances) || is_standard(request->image) ||
                     is_standard(request->plot);
        sink->name = taken ? "standard error" : "standard output";
        sink->descriptor = taken ? STDERR_FILENO : STDOUT_FILENO;
        sink->may_reach_screen = may_reach_screen(sink->descriptor);
        return true;
    }
    sink->name = path;
    if (is_compressed(path)) return open_whole(sink);
    sink->resuming = request->resume;
    return open_file(sink, request->resume ? O_RDWR | O_APPEND : O_WRONLY | O_TRUNC);
}

/* After a signal, a reader that has stalled gets a second, and then is given up on. */
static bool await_room(sink *sink) {
    struct pollfd wanted = {.fd = sink->descriptor, .events = POLLOUT};
    for (int ready = 0; ready <= 0;) {
        bool last_chance = interrupted();
        ready = poll(&wanted, 1, 1000 * GRACE_SECONDS);
        if (ready < 0 && errno != EINTR) return system_failed(sink);
        if (ready != 0 || !last_chance) continue;
        sink->status = interruption(&sink->error);
        return false;
    }
    return true;
}

static bool put(sink *sink, const char *bytes, size_t length) {
    if (sink->whole) {
        sink->status = breadth_output_write(sink->whole, bytes, length, &sink->error);
        return !sink->status;
    }
    if (sink->may_reach_screen) console_make_way();
    for (bool full = false; length;) {
        bool wary = full || interrupted();
        if (wary && !await_room(sink)) return false;
        ssize_t written =
            write(sink->descriptor, bytes, wary && length > PIPE_BUF ? PIPE_BUF : length);
        full = written < 0;
        if (full && errno != EAGAIN && errno != EINTR) return system_failed(sink);
        if (full) continue;
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}

bool sink_flush(sink *sink) {
    size_t length = sink->pending.length;
    sink->pending.length = 0;
    return !sink->status && (!length || put(sink, sink->pending.bytes, length));
}

/* If all that is kept is the start of the file and comes before this job, the rest is cut off and
 * new answers follow. Otherwise the file stays as it is until a merged copy replaces it. */
static bool begin_resuming(sink *sink, uint64_t job) {
    sink->resuming = false;
    uint64_t end = 0;
    for (size_t i = 0; i < sink->kept.count; i++) {
        const kept_run *run = &sink->kept.runs[i];
        if (run->first_byte != end || run->first_job > job) return open_whole(sink);
        end = run->end_byte;
    }
    sink->runs_placed = sink->kept.count;
    return ftruncate(sink->descriptor, (off_t)end) == 0 || system_failed(sink);
}

static bool copy_run(sink *sink, const kept_run *run) {
    char block[BLOCK];
    for (uint64_t at = run->first_byte; at < run->end_byte;) {
        size_t wanted = run->end_byte - at < BLOCK ? run->end_byte - at : BLOCK;
        errno = ENODATA; /* if someone has shortened the file */
        ssize_t got = pread(sink->descriptor, block, wanted, (off_t)at);
        if (got <= 0) return system_failed(sink);
        if (!put(sink, block, (size_t)got)) return false;
        at += (uint64_t)got;
    }
    return true;
}

/* As soon as the gaps are filled, so that later answers again survive a kill. */
static bool end_merging(sink *sink) {
    if (!commit_whole(sink)) return false;
    close(sink->descriptor);
    return open_file(sink, O_WRONLY | O_APPEND);
}

static bool place_kept_before(sink *sink, uint64_t job) {
    if (sink->status || (sink->resuming && !begin_resuming(sink, job))) return false;
    for (; sink->runs_placed < sink->kept.count; sink->runs_placed++) {
        const kept_run *run = &sink->kept.runs[sink->runs_placed];
        if (run->first_job > job) return true;
        if (!sink_flush(sink) || !copy_run(sink, run)) return false;
    }
    return !(sink->whole && sink->kept.count) || end_merging(sink);
}

bool sink_write(sink *sink, uint64_t job, const text *answer) {
    if (answer->failed && sink_flush(sink)) sink->status = no_memory(&sink->error);
    if (sink->status || !answer->length) return !sink->status;
    if (!sink->name) {
        sink->digest = fnv_add(sink->digest, answer->bytes, answer->length);
        return true;
    }
    if (!place_kept_before(sink, job)) return false;
    if (sink->pending.length + answer->length < BLOCK) {
        text_add_bytes(&sink->pending, answer->bytes, answer->length);
        if (!sink->pending.failed) return true;
        sink->status = no_memory(&sink->error);
    }
    return sink_flush(sink) && put(sink, answer->bytes, answer->length);
}

bool sink_close(sink *sink) {
    if (place_kept_before(sink, UINT64_MAX) && sink_flush(sink) && sink->whole) commit_whole(sink);
    breadth_output_free(sink->whole);
    if (sink->owns_descriptor && close(sink->descriptor) != 0) system_failed(sink);
    text_free(&sink->pending);
    free(sink->kept.runs);
    return !sink->status;
}
