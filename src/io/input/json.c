#include "io/input/json.h"

#include "io/input/text.h"

#include <utf8proc.h>

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

int json_peek(input *in) {
    stream *stream = in->stream;
    for (int c;; stream->at++) {
        c = stream_peek(stream);
        if (c == 0xc2 && stream_starts_with(stream, NO_BREAK_SPACE))
            stream->at++;
        else if (!is_space(c))
            return c;
        in->line += c == '\n' || (c == '\r' && !stream_starts_with(stream, "\r\n"));
    }
}

size_t json_length_before(input *in, size_t length, const char *stops) {
    stream *stream = in->stream;
    do length += strcspn(stream->at + length, stops);
    while (length == stream_held(stream) && stream_more(stream));
    return length;
}

int json_peek_past_comments(input *in) {
    while (json_peek(in) == '#' || stream_starts_with(in->stream, "//")) {
        const size_t length = json_length_before(in, 0, "\r\n");
        in->stream->at += length;
    }
    return json_peek(in);
}

bool json_take(input *in, int wanted) {
    if (json_peek(in) != wanted) return false;
    in->stream->at++;
    return true;
}

/* Takes \uXXXX off the front, or gives -1. */
static int32_t take_code_unit(span *rest) {
    static const char DIGITS[] = "0123456789abcdef";
    if (span_length(*rest) < 6 || rest->begin[0] != '\\' || rest->begin[1] != 'u') return -1;
    int32_t unit = 0;
    for (unsigned i = 2; i < 6; i++) {
        const char *digit = rest->begin[i] >= '0' ? strchr(DIGITS, rest->begin[i] | ' ') : NULL;
        if (!digit) return -1;
        unit = 16 * unit + (int32_t)(digit - DIGITS);
    }
    rest->begin += 6;
    return unit;
}

/* Takes an escape off the front, and gives its code point, or one that is not valid. */
static int32_t take_escape(span *rest) {
    static const char NAMES[] = "\"'\\/bfnrt", CODES[] = "\"'\\/\b\f\n\r\t";
    const int32_t high = take_code_unit(rest);
    if (high >= 0xd800 && high < 0xdc00) {
        const int32_t low = take_code_unit(rest) - 0xdc00;
        return low >= 0 && low < 0x400 ? 0x10000 + (high - 0xd800) * 0x400 + low : -1;
    }
    if (high >= 0 || !is_one_of(rest->begin[1], NAMES)) return high;
    rest->begin += 2;
    return CODES[strchr(NAMES, rest->begin[-1]) - NAMES];
}

static bool unescape(input *in, span *string) {
    span rest = *string;
    for (string->end = string->begin; !span_is_empty(rest);) {
        if (*rest.begin != '\\') {
            *string->end++ = *rest.begin++;
            continue;
        }
        const int32_t code = take_escape(&rest);
        if (code == 0 || !utf8proc_codepoint_valid(code))
            return input_fail(in, "a string holds %s",
                              code ? "an escape that is not valid" : "\\u0000");
        string->end += utf8proc_encode_char(code, (uint8_t *)string->end);
    }
    return true;
}

static bool take_as_written(input *in, span *value, bool *has_escape) {
    stream *stream = in->stream;
    const char quote = *stream->at, stops[] = {quote, '\\', '\r', '\n', '\0'};
    const bool is_quoted = quote == '"' || quote == '\'';
    size_t length = json_length_before(in, is_quoted,
                                       is_quoted ? stops : SPACES ",:" JSON_OPENERS JSON_CLOSERS);
    for (*has_escape = false;
         is_quoted && stream->at[length] == '\\' && stream_want(stream, length + 2);
         *has_escape = true)
        length = json_length_before(in, length + 2, stops);
    *value = (span){stream->at + is_quoted, stream->at + length};
    const bool is_cut = value->end == stream->end;
    if (!text_check(in, (span){value->begin, value->end + (!is_cut && !*value->end)})) return false;
    if (is_quoted && *value->end != quote) return input_fail(in, "a string is cut short");
    stream->at += length + is_quoted;
    return true;
}

bool json_take_scalar(input *in, span *value) {
    bool has_escape;
    return take_as_written(in, value, &has_escape) && (!has_escape || unescape(in, value));
}

bool json_skip_value(input *in) {
    enum { MOST_DEPTH = 2048 };
    char closers[MOST_DEPTH];
    size_t depth = 0;
    do {
        const int c = json_peek_past_comments(in);
        span ignored;
        bool has_escape;
        if (is_one_of(c, JSON_OPENERS)) {
            if (depth == MOST_DEPTH)
                return input_fail(in, "this value is past the depth limit of %d", MOST_DEPTH);
            closers[depth++] = (char)json_closer_of(c);
            in->stream->at++;
        } else if (depth && (c == closers[depth - 1] || is_one_of(c, ",:"))) {
            depth -= c == closers[depth - 1];
            in->stream->at++;
        } else if (c < 0 || is_one_of(c, ",:" JSON_CLOSERS)) {
            return json_refuse(in, "a value");
        } else if (!take_as_written(in, &ignored, &has_escape)) {
            return false;
        }
    } while (depth && input_poll(in, 1));
    return input_poll(in, 1);
}

bool json_refuse(input *in, const char *expected) {
    const int c = json_peek(in);
    if (c < 0) return input_fail(in, "the JSON is cut short: expected %s", expected);
    if (is_one_of(c, ",:" JSON_OPENERS JSON_CLOSERS))
        return input_fail(in, "expected %s, not \"%c\"", expected, c);
    span found;
    return json_take_scalar(in, &found) &&
           input_fail(in, "expected %s, not \"%s\"", expected, span_excerpt(found).text);
}
