/* A window that slides over the bytes of a file, or over those that a filter makes of them.
 *
 * A stream that fails records why in its run and then ends. Since a run keeps its first failure,
 * a reader need not tell the two apart: its own complaint about a short file is dropped. */
#ifndef BREADTH_IO_INPUT_STREAM_H
#define BREADTH_IO_INPUT_STREAM_H

#include "core/run.h"

/* Small enough that what the kernel copies in is still cached when a reader gets to it. */
enum { STREAM_CHUNK = 128 << 10 };

typedef struct stream stream;
struct stream {
    char *at, *end; /* the unread bytes, which a NUL follows */
    run *run;
    const char *name;
    stream *source;       /* what a filter reads, and owns */
    uint64_t likely_size; /* of the whole stream, or 0 if unknown */
    /* Writes up to `room` bytes and returns how many, which is 0 only at the end. */
    size_t (*produce)(stream *self, char *to, size_t room);
    void (*release)(stream *self);
    char *buffer;
    size_t capacity;
    bool ended;
};

/* Each kind of stream is a zeroed struct of `size` bytes that starts with a stream. */
void *stream_new(run *run, const char *name, size_t size, uint64_t likely_size);
void stream_free(stream *stream);

static inline size_t stream_held(const stream *stream) {
    return (size_t)(stream->end - stream->at);
}

/* Widens the window, which may move it. False at the end. */
bool stream_more(stream *stream);

/* Makes room for a window of that many bytes. */
bool stream_reserve(stream *stream, size_t bytes);

/* Whether the window could be widened to that many bytes. Memory grows only as they arrive. */
static inline bool stream_want(stream *stream, size_t bytes) {
    while (stream_held(stream) < bytes)
        if (!stream_more(stream)) return false;
    return true;
}

/* The next byte, left unread, or -1 at the end. */
static inline int stream_peek(stream *stream) {
    return stream_want(stream, 1) ? (unsigned char)*stream->at : -1;
}

static inline bool stream_starts_with(stream *stream, const char *prefix) {
    size_t length = strlen(prefix);
    return stream_want(stream, length) && memcmp(stream->at, prefix, length) == 0;
}

#endif
