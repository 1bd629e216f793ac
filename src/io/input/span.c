#include "io/input/span.h"

#include <utf8proc.h>

bool span_starts_with(span text, const char *word) {
    for (const char *at = text.begin; *word; at++, word++)
        if (at == text.end || (*at >= 'A' && *at <= 'Z' ? *at | 32 : *at) != *word) return false;
    return true;
}

bool span_is(span text, const char *word) {
    return span_length(text) == strlen(word) && span_starts_with(text, word);
}

span span_trim(span text, const char *unwanted) {
    while (text.begin < text.end && is_one_of(*text.begin, unwanted)) text.begin++;
    while (text.begin < text.end && is_one_of(text.end[-1], unwanted)) text.end--;
    return text;
}

bool span_take_line(span *rest, span *line) {
    if (span_is_empty(*rest)) return false;
    char *at = rest->begin;
    while (at < rest->end && *at != '\n' && *at != '\r') at++;
    *line = (span){rest->begin, at};
    if (rest->end - at >= 2 && at[0] == '\r' && at[1] == '\n') at++;
    rest->begin = at < rest->end ? at + 1 : at;
    return true;
}

bool span_take_field(span *rest, const char *separators, span *field) {
    char *at = rest->begin;
    while (at < rest->end && is_one_of(*at, separators)) at++;
    field->begin = at;
    while (at < rest->end && !is_one_of(*at, separators)) at++;
    field->end = at;
    rest->begin = at < rest->end ? at + 1 : at;
    return !span_is_empty(*field);
}

size_t span_split(span text, const char *separators, span *fields, size_t most) {
    size_t count = 0;
    for (span field; span_take_field(&text, separators, &field); count++)
        if (count < most) fields[count] = field;
    return count;
}

uint64_t span_count_line_ends(span text) {
    uint64_t line_feeds = 0, returns = 0;
    for (const char *at = text.begin; at < text.end; at++) {
        line_feeds += *at == '\n';
        returns += *at == '\r';
    }
    return line_feeds ? line_feeds : returns;
}

uint32_t span_take_character(span *rest) {
    int32_t code = (unsigned char)*rest->begin;
    rest->begin += code < 0x80 ? 1
                               : utf8proc_iterate((const uint8_t *)rest->begin,
                                                  rest->end - rest->begin, &code);
    return (uint32_t)code;
}

size_t span_count_characters(span text) {
    size_t count = 0;
    for (const char *at = text.begin; at < text.end; at++) count += !continues_character(*at);
    return count;
}
