#include "io/input/stream.h"

#include "core/memory.h"

enum { MOST_BETWEEN_POLLS = 1 << 20 };

void *stream_new(run *run, const char *name, size_t size, uint64_t likely_size) {
    stream *made = memory_zeroed(run, 1, size);
    if (!made) return NULL;
    *made = (stream){.run = run, .name = name, .likely_size = likely_size};
    if (stream_reserve(made,
                       likely_size && likely_size < STREAM_CHUNK ? likely_size : STREAM_CHUNK))
        return made;
    memory_free(run, made);
    return NULL;
}

void stream_free(stream *stream) {
    while (stream) {
        struct stream *source = stream->source;
        if (stream->release) stream->release(stream);
        memory_free(stream->run, stream->buffer);
        memory_free(stream->run, stream);
        stream = source;
    }
}

/* Keeps the window's end, and so each read, on a cache line. On some CPUs the kernel's copy is
 * several times slower when its source and destination are not aligned alike. */
static void slide_to_front(stream *stream) {
    size_t held = stream_held(stream);
    if (stream->at - stream->buffer < CACHE_LINE) return;
    stream->at = memmove(stream->buffer + -held % CACHE_LINE, stream->at, held);
    stream->end = stream->at + held;
}

bool stream_reserve(stream *stream, size_t bytes) {
    size_t offset = 0, held = 0;
    if (stream->buffer) {
        slide_to_front(stream);
        offset = (size_t)(stream->at - stream->buffer);
        held = stream_held(stream);
    }
    /* A line before the window, and one to read into, which any character fits. Then the NUL. */
    bool grown = memory_reserve(stream->run, &stream->buffer, &stream->capacity,
                                bytes + (size_t)2 * CACHE_LINE + 1, 1);
    if (!stream->buffer) return false;
    stream->at = stream->buffer + offset;
    stream->end = stream->at + held;
    *stream->end = '\0';
    return grown;
}

bool stream_more(stream *stream) {
    if (stream->ended) return false;
    size_t made = 0;
    if (run_poll(stream->run) && stream_reserve(stream, stream_held(stream))) {
        size_t room = (size_t)(stream->buffer + stream->capacity - 1 - stream->end);
        room = room < MOST_BETWEEN_POLLS ? room - room % CACHE_LINE : MOST_BETWEEN_POLLS;
        made = stream->produce(stream, stream->end, room);
    }
    stream->end += made;
    *stream->end = '\0';
    stream->ended = made == 0;
    return made > 0;
}
