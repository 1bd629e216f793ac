#include "io/input/text.h"

#include "io/input/recode.h"

#include <utf8proc.h>

enum { BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_SPACE = 0x200b };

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

char *text_valid_end(span text) {
    char *at = text.begin;
    while ((at = skip_ascii(at, text.end)) < text.end) {
        int32_t code;
        ptrdiff_t length = decode(at, text.end, &code);
        if (length < 0 || code == 0) break;
        at += length;
    }
    return at;
}

bool text_check(input *in, span text) {
    char *end = text_valid_end(text);
    if (end == text.end) return true;
    in->line += span_count_line_ends((span){text.begin, end});
    return input_fail(in,
                      "this is not %s text (byte 0x%02X); name its encoding with "
                      "{encoding}, such as utf-16, cp949 or cp1252",
                      in->how.encoding ? in->how.encoding : "UTF-8", (unsigned char)*end);
}

span text_head(input *in) {
    stream *stream = in->stream;
    stream_want(stream, TEXT_HEAD);
    return (span){stream->at, stream->at + least_of(stream_held(stream), TEXT_HEAD)};
}

/* Those that no text has. Escape and the old end-of-file mark come after these. */
static bool has_control_codes(span head) {
    for (const char *at = head.begin; at < head.end; at++)
        if (*at > 0 && *at < '\x1a' && !is_space(*at)) return true;
    return memmem(head.begin, span_length(head), "\0\0\0\0", 4) != NULL;
}

/* Otherwise a file of the wrong kind would be reported only as text in an unknown encoding. */
static bool refuse_binary(input *in) {
    const span head = text_head(in);
    const bool is_utf16 = span_starts_with(head, "\xff\xfe") || span_starts_with(head, "\xfe\xff");
    return is_utf16 || !has_control_codes(head) || text_valid_end(head) == head.end ||
           input_fail(in, "this is not text, nor in any other format that is read here: %s",
                      in->formats);
}

bool text_begin(input *in) {
    if (in->how.encoding && !stream_push_recode(&in->stream, in->how.encoding)) return false;
    if (!in->how.encoding && !in->how.format && !refuse_binary(in)) return false;
    while (stream_starts_with(in->stream, "\xef\xbb\xbf")) in->stream->at += 3;
    return run_ok(&in->run);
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

/* Brings into view the line that starts `offset` bytes ahead. Gives how far ahead the next one
 * starts, and in *end how far this one's text goes. */
static size_t find_next_line(stream *stream, size_t offset, size_t *end) {
    /* One byte past the line's end must be in view, to tell CR from CRLF. */
    do offset += strcspn(stream->at + offset, "\r\n");
    while (offset + 1 >= stream_held(stream) && stream_more(stream));
    *end = offset;
    if (offset == stream_held(stream)) return offset;
    return offset + (stream->at[offset] == '\r' && stream->at[offset + 1] == '\n' ? 2 : 1);
}

bool text_read_line(input *in, span *line) {
    stream *stream = in->stream;
    size_t end, next = find_next_line(stream, 0, &end);
    if (!next || !run_ok(&in->run)) return false;
    in->line++;
    *line = (span){stream->at, stream->at + end};
    stream->at += next;
    if (!text_check(in, (span){line->begin, stream->at})) return false;
    text_plain_spaces(line);
    return true;
}

bool text_skip_line(input *in) {
    span line;
    return text_read_line(in, &line);
}

bool text_peek_line(lookahead *ahead, span *line) {
    stream *stream = ahead->in->stream;
    size_t end;
    if (ahead->lines++) ahead->offset = find_next_line(stream, ahead->offset, &end);
    for (;; ahead->offset += TEXT_HEAD / 2) {
        stream_want(stream, ahead->offset + TEXT_HEAD);
        span rest = {stream->at + ahead->offset,
                     stream->at + least_of(stream_held(stream), ahead->offset + TEXT_HEAD)};
        if (!span_take_line(&rest, line)) return false;
        /* A long indent says nothing about what follows it. */
        if (span_length(*line) < TEXT_HEAD || !span_is_empty(span_trim(*line, CSV_PUNCTUATION)))
            break;
    }
    memcpy(ahead->copy, line->begin, span_length(*line));
    *line = (span){ahead->copy, ahead->copy + span_length(*line)};
    line->end = text_valid_end(*line);
    span_terminate(*line);
    text_plain_spaces(line);
    return true;
}

bool text_peek_whole_line(input *in, size_t *offset, span *line) {
    const size_t first = *offset;
    size_t end;
    *offset = find_next_line(in->stream, first, &end);
    *line = (span){in->stream->at + first, in->stream->at + end};
    return *offset > first && input_poll(in, span_length(*line));
}

void text_blank_fences(span text) {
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
    stream->buffer = NULL; /* it has ended, so its window stays where it is */
    in->line = 1;
    if (!run_ok(&in->run) || !text_check(in, *text)) return false;
    in->line = 0;
    text_blank_fences(*text);
    return true;
}

bool text_take_line(input *in, span *rest, span *line) {
    if (!span_take_line(rest, line)) return false;
    in->line++;
    return input_poll(in, span_length(*line));
}
