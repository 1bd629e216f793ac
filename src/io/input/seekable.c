#include "io/input/seekable.h"

#include "io/input/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_BETWEEN_POLLS = 4 << 20 };

static bool copy_stream(seekable *file, const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/breadth-XXXXXX", folder);
    file->descriptor = mkostemp(path, O_CLOEXEC);
    file->is_copy = file->descriptor >= 0;
    if (!file->is_copy) return false;
    unlink(path);
    for (stream *stream = file->in->stream; stream_want(stream, 1);) {
        const ssize_t written = write(file->descriptor, stream->at, stream_held(stream));
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        stream->at += written;
        file->size += (uint64_t)written;
    }
    return true;
}

bool seekable_open(seekable *file, input *in) {
    *file = (seekable){.in = in};
    file->descriptor = stream_plain_file(in->stream, &file->start);
    if (file->descriptor >= 0) {
        const off_t end = lseek(file->descriptor, 0, SEEK_END);
        file->size = end > (off_t)file->start ? (uint64_t)end - file->start : 0;
        return true;
    }
    const char *folder = secure_getenv("TMPDIR");
    if (!folder || !*folder) folder = P_tmpdir;
    if (copy_stream(file, folder)) return run_ok(&in->run);
    return run_fail(&in->run, BREADTH_IO_FAILED,
                    "%.400s: cannot copy it to %.400s (see TMPDIR): %s", in->name, folder,
                    strerror(errno));
}

void seekable_close(seekable *file) {
    if (file->is_copy) close(file->descriptor);
}

bool seekable_read(const seekable *file, uint64_t offset, void *to, size_t bytes) {
    input *in = file->in;
    if (offset > file->size || bytes > file->size - offset) return false;
    for (size_t done = 0; done < bytes;) {
        const size_t piece = least_of(bytes - done, MOST_BETWEEN_POLLS);
        const ssize_t got =
            pread(file->descriptor, (char *)to + done, piece, (off_t)(file->start + offset + done));
        if (got < 0 && errno != EINTR)
            return run_fail(&in->run, BREADTH_IO_FAILED, "%.700s: cannot read: %s", in->name,
                            strerror(errno));
        if (got == 0 || !input_poll(in, piece)) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}
