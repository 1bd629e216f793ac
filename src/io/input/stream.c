#include "io/input/stream.h"

#include "core/memory.h"

enum {
    LEAST_ROOM = 64, /* enough for any character that a filter may produce */
    MOST_BETWEEN_POLLS = 1 << 20
};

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

bool stream_reserve(stream *stream, size_t bytes) {
    size_t held = stream->buffer ? stream_held(stream) : 0;
    if (held && stream->at != stream->buffer) memmove(stream->buffer, stream->at, held);
    bool grown =
        memory_reserve(stream->run, &stream->buffer, &stream->capacity, bytes + LEAST_ROOM + 1, 1);
    if (!stream->buffer) return false;
    stream->at = stream->buffer;
    stream->end = stream->buffer + held;
    *stream->end = '\0';
    return grown;
}

bool stream_more(stream *stream) {
    if (stream->ended) return false;
    size_t made = 0;
    if (run_poll(stream->run) && stream_reserve(stream, stream_held(stream))) {
        size_t room = stream->capacity - stream_held(stream) - 1;
        made = stream->produce(stream, stream->end,
                               room < MOST_BETWEEN_POLLS ? room : MOST_BETWEEN_POLLS);
    }
    stream->end += made;
    *stream->end = '\0';
    stream->ended = made == 0;
    return made > 0;
}
