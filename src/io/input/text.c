#include "io/input/text.h"

#include <utf8proc.h>

enum { LINES_BETWEEN_POLLS = 1 << 14, BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_SPACE = 0x200b };

bool text_begin(input *in) {
    if (in->how.encoding && !stream_push_recode(&in->stream, in->how.encoding)) return false;
    while (stream_starts_with(in->stream, "\xef\xbb\xbf")) in->stream->at += 3;
    return run_ok(&in->run);
}

/* The first byte that is NUL or beyond ASCII, or the end. */
static char *skip_ascii(char *at, const char *end) {
    const uint64_t ones = UINT64_MAX / 255;
    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        if ((word | (word - ones)) & ones << 7) break;
    }
    while (at < end && (signed char)*at > 0) at++;
    return at;
}

/* The length of the character, or a negative number if there is none. */
static ptrdiff_t decode(const char *at, const char *end, int32_t *code) {
    return utf8proc_iterate((const uint8_t *)at, end - at, code);
}

bool text_check(input *in, span text) {
    for (char *at = text.begin; (at = skip_ascii(at, text.end)) < text.end;) {
        int32_t code;
        ptrdiff_t length = decode(at, text.end, &code);
        if (length < 0 || code == 0) {
            in->line += span_count_line_ends((span){text.begin, at});
            return input_fail(in,
                              "this is not %s text (byte 0x%02X); name its encoding with "
                              "{encoding}, such as utf-16, cp949 or cp1252",
                              in->how.encoding ? in->how.encoding : "UTF-8", (unsigned char)*at);
        }
        at += length;
    }
    return true;
}

/* Spares most scripts a look-up for every letter. */
static bool may_start_space(unsigned char byte) {
    return byte == 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte == 0xef;
}

void text_plain_spaces(span *text) {
    char *to = skip_ascii(text->begin, text->end);
    for (const char *at = to; at < text->end;) {
        if (!may_start_space((unsigned char)*at)) {
            *to++ = *at++;
            continue;
        }
        int32_t code;
        ptrdiff_t length = decode(at, text->end, &code);
        utf8proc_category_t category = utf8proc_category(code);
        if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)
            *to++ = ' ';
        else if (code != BYTE_ORDER_MARK && code != ZERO_WIDTH_SPACE)
            for (ptrdiff_t i = 0; i < length; i++) *to++ = at[i];
        at += length;
    }
    if (to < text->end) *to = '\0';
    text->end = to;
}

bool text_read_line(input *in, span *line) {
    stream *stream = in->stream;
    size_t length = 0;
    /* One byte past the line's end must be in view, to tell CR from CRLF. */
    do length += strcspn(stream->at + length, "\r\n");
    while (length + 1 >= stream_held(stream) && stream_more(stream));
    if (!stream_held(stream) || !run_ok(&in->run)) return false;
    in->line++;
    *line = (span){stream->at, stream->at + length};
    size_t ending = line->end < stream->end;
    if (ending && line->end[0] == '\r' && line->end[1] == '\n') ending = 2;
    stream->at = line->end + ending;
    if (!text_check(in, (span){line->begin, stream->at})) return false;
    text_plain_spaces(line);
    return true;
}

static void blank_fences(span text) {
    span rest = span_trim(text, SPACES), first;
    if (!text_is_fence(rest) || !span_take_line(&rest, &first) || span_length(rest) < 4) return;
    span last = {rest.end - 3, rest.end};
    if (!text_is_fence(last) || !is_one_of(last.begin[-1], "\r\n")) return;
    memset(first.begin, ' ', span_length(first));
    memset(last.begin, ' ', span_length(last));
}

bool text_read_whole(input *in, char **block, span *text) {
    *block = NULL;
    if (!text_begin(in)) return false;
    stream *stream = in->stream;
    /* Room is made only for what looks like text, and a NUL ends the reading at once. */
    for (size_t seen = 0; !memchr(stream->at + seen, '\0', stream_held(stream) - seen);) {
        seen = stream_held(stream);
        if (!stream_reserve(stream, stream->likely_size) || !stream_more(stream)) break;
    }
    *text = (span){stream->at, stream->end};
    *block = stream->buffer;
    stream->buffer = NULL;
    in->line = 1;
    if (!run_ok(&in->run) || !text_check(in, *text)) return false;
    in->line = 0;
    blank_fences(*text);
    return true;
}

bool text_take_line(input *in, span *rest, span *line) {
    if (!span_take_line(rest, line)) return false;
    return run_poll_every(&in->run, in->line++, LINES_BETWEEN_POLLS);
}
