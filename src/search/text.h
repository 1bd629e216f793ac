/* States and moves as callers see them. */
#ifndef BREADTH_SEARCH_TEXT_H
#define BREADTH_SEARCH_TEXT_H

#include "core/memory.h"

/* Strings back to back. The length counts the NUL of each. */
typedef struct text {
    char *bytes;
    size_t length, capacity;
} text;

static inline bool text_append(run *run, text *out, const char *bytes, size_t count) {
    if (count == 0) return true;
    if (!memory_reserve(run, &out->bytes, &out->capacity, out->length + count, 1)) return false;
    memcpy(out->bytes + out->length, bytes, count);
    out->length += count;
    return true;
}

/* With its NUL. */
static inline bool text_append_string(run *run, text *out, const char *string) {
    return text_append(run, out, string, strlen(string) + 1);
}

static inline const char *next_string(const char *string) { return string + strlen(string) + 1; }

#endif
