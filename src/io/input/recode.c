#include "io/input/recode.h"

#include "io/input/span.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>

typedef struct recode {
    stream stream;
    iconv_t converter;
    const char *encoding;
    uint64_t lines_ended;
} recode;

static size_t convert_some(stream *self, char *to, size_t room) {
    recode *recode = (struct recode *)self;
    stream *source = self->source;
    span made = {to, to};
    bool valid = true;
    while (valid && span_is_empty(made)) {
        size_t held = stream_held(source);
        valid = iconv(recode->converter, &source->at, &held, &made.end, &room) != (size_t)-1 ||
                errno != EILSEQ;
        if (!valid || !span_is_empty(made) || stream_more(source)) continue;
        valid = held == 0;
        iconv(recode->converter, NULL, NULL, &made.end, &room); /* it may hold a letter back */
        break;
    }
    recode->lines_ended += span_count_line_ends(made);
    if (valid) return span_length(made);
    run_record_failure(self->run, BREADTH_INVALID,
                       "%s:%" PRIu64 ": this is not %s text (see {encoding})", self->name,
                       recode->lines_ended + 1, recode->encoding);
    return 0;
}

static void close_converter(stream *self) { iconv_close(((recode *)self)->converter); }

bool stream_push_recode(stream **top, const char *encoding) {
    run *run = (*top)->run;
    recode *recode = stream_new(run, (*top)->name, sizeof *recode, 0);
    if (!recode) return false;
    recode->stream.source = *top;
    recode->stream.produce = convert_some;
    *top = &recode->stream;
    recode->encoding = encoding;
    recode->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)recode->converter == -1)
        return run_fail(run, BREADTH_INVALID,
                        "{encoding} %s is not known; `iconv -l` lists the names", encoding);
    recode->stream.release = close_converter;
    return true;
}
