#include "io/input/file.h"

#include "io/wait.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file {
    stream stream;
    int descriptor;
    bool may_block;
    uint64_t start, bytes_read; /* standard input may start partway through a file */
} file;

static size_t read_some(stream *self, char *to, size_t room) {
    file *file = (struct file *)self;
    while (!file->may_block || wait_until_ready(self->run, file->descriptor, POLLIN)) {
        ssize_t got = read(file->descriptor, to, room);
        if (got >= 0) {
            file->bytes_read += (uint64_t)got;
            if (self->likely_size && file->bytes_read <= self->likely_size)
                self->run->progress.share_done =
                    (double)file->bytes_read / (double)self->likely_size;
            return (size_t)got;
        }
        if (worth_retrying(errno)) continue;
        run_record_failure(self->run, errno == EISDIR ? BREADTH_INVALID : BREADTH_IO_FAILED,
                           "%s: cannot read: %s", self->name, strerror(errno));
        break;
    }
    return 0;
}

static void close_file(stream *self) { close(((file *)self)->descriptor); }

stream *stream_open_file(run *run, const char *path, const char *name) {
    bool borrowed = strcmp(path, "-") == 0;
    /* Without O_NONBLOCK, opening a named pipe would wait for its writer past any timeout. */
    int descriptor = borrowed ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat about;
    file *file = NULL;
    const off_t start = borrowed ? lseek(descriptor, 0, SEEK_CUR) : 0;
    if (descriptor < 0 || fstat(descriptor, &about) != 0)
        run_record_failure(run, BREADTH_INVALID, "%s: cannot open: %s", name, strerror(errno));
    else
        file = stream_new(run, name, sizeof *file,
                          S_ISREG(about.st_mode) && start >= 0 && start < about.st_size
                              ? (uint64_t)(about.st_size - start)
                              : 0);
    if (!file) {
        if (descriptor >= 0 && !borrowed) close(descriptor);
        return NULL;
    }
    file->descriptor = descriptor;
    file->start = (uint64_t)start;
    file->may_block = !S_ISREG(about.st_mode);
    file->stream.produce = read_some;
    file->stream.release = borrowed ? NULL : close_file;
    return &file->stream;
}

int stream_plain_file(const stream *stream, uint64_t *offset) {
    if (stream->produce != read_some || !stream->likely_size) return -1;
    const file *file = (const struct file *)stream;
    *offset = file->start + file->bytes_read - stream_held(stream);
    return file->descriptor;
}
