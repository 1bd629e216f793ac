/* Stretches of text, and the ways that readers cut them up. None depends on the locale. */
#ifndef BREADTH_IO_INPUT_SPAN_H
#define BREADTH_IO_INPUT_SPAN_H

#include "core/excerpt.h"

#include <breadth/base.h>

typedef struct span {
    char *begin, *end;
} span;

static inline size_t span_length(span text) { return (size_t)(text.end - text.begin); }
static inline bool span_is_empty(span text) { return text.begin == text.end; }

static inline bool span_has(span text, char wanted) {
    return memchr(text.begin, wanted, span_length(text)) != NULL;
}

static inline bool span_contains(span text, const char *wanted) {
    return memmem(text.begin, span_length(text), wanted, strlen(wanted)) != NULL;
}

/* Ends the span with a NUL, which overwrites the byte after it. */
static inline const char *span_terminate(span text) {
    *text.end = '\0';
    return text.begin;
}

static inline bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_one_of(int c, const char *set) { return c > 0 && strchr(set, c); }

/* Counts every byte of a character beyond ASCII as a letter. */
static inline bool is_letter(char c) { return (c & 0x80) || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

#define SPACES " \t\n\v\f\r"

/* These ignore ASCII case, and take `word` in lower case. */
bool span_starts_with(span text, const char *word);
bool span_is(span text, const char *word);

span span_trim(span text, const char *unwanted);

/* Each takes a piece off the front of `rest`, with the byte that ends it. False if none is left. */
bool span_take_line(span *rest, span *line);
bool span_take_field(span *rest, const char *separators, span *field); /* never an empty one */

/* Stores the first `most` fields, and counts them all. */
size_t span_split(span text, const char *separators, span *fields, size_t most);

uint64_t span_count_line_ends(span text);

static inline excerpt span_excerpt(span text) { return excerpt_of(text.begin, span_length(text)); }

/* These take valid UTF-8. The first gives the code point at the front, which must exist. */
uint32_t span_take_character(span *rest);
size_t span_count_characters(span text);

#endif
