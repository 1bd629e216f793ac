#include "io/input/gunzip.h"

#include "io/input/span.h"
#include "io/zlib_memory.h"

typedef struct gunzip {
    stream stream;
    z_stream zlib;
    bool between_members; /* gzip files may be joined end to end, and padded */
} gunzip;

static bool inflate_window(gunzip *gunzip) {
    stream *self = &gunzip->stream, *source = self->source;
    z_stream *zlib = &gunzip->zlib;
    if (gunzip->between_members) {
        while (source->at < source->end && (*source->at == '\0' || is_space(*source->at)))
            source->at++;
        if (source->at == source->end) return true;
        inflateReset(zlib);
    }
    zlib->next_in = (const Bytef *)source->at;
    zlib->avail_in = (uInt)stream_held(source);
    int outcome = inflate(zlib, Z_NO_FLUSH);
    source->at = source->end - zlib->avail_in;
    gunzip->between_members = outcome == Z_STREAM_END;
    return outcome == Z_OK || outcome == Z_STREAM_END ||
           run_fail(self->run, BREADTH_INVALID, "%s: the gzip data is damaged: %s", self->name,
                    zlib->msg ? zlib->msg : zError(outcome));
}

static size_t inflate_some(stream *self, char *to, size_t room) {
    gunzip *gunzip = (struct gunzip *)self;
    gunzip->zlib.next_out = (Bytef *)to;
    gunzip->zlib.avail_out = (uInt)room;
    while (gunzip->zlib.avail_out == room) {
        if (!stream_want(self->source, 1)) {
            if (!gunzip->between_members)
                run_record_failure(self->run, BREADTH_INVALID, "%s: the gzip data is cut short",
                                   self->name);
            return 0;
        }
        if (!inflate_window(gunzip)) return 0;
    }
    return room - gunzip->zlib.avail_out;
}

static void end_inflating(stream *self) { inflateEnd(&((gunzip *)self)->zlib); }

bool stream_push_gunzip(stream **top) {
    run *run = (*top)->run;
    gunzip *gunzip = stream_new(run, (*top)->name, sizeof *gunzip, 0);
    if (!gunzip) return false;
    gunzip->stream.source = *top;
    gunzip->stream.produce = inflate_some;
    *top = &gunzip->stream;
    gunzip->zlib = zlib_stream(run);
    if (inflateInit2(&gunzip->zlib, GZIP_WINDOW_BITS) != Z_OK)
        return run_fail(run, BREADTH_IO_FAILED, "zlib could not start");
    gunzip->stream.release = end_inflating;
    return true;
}
