/* The start of a user's UTF-8 text, fit to show in a message. */
#ifndef BREADTH_CORE_EXCERPT_H
#define BREADTH_CORE_EXCERPT_H

#include <stdbool.h>
#include <string.h>

typedef struct excerpt {
    char text[80];
} excerpt;

static inline bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static inline excerpt excerpt_of(const char *text, size_t length) {
    excerpt shown = {{0}};
    if (length >= sizeof shown.text) {
        length = sizeof shown.text - sizeof "...";
        while (length && continues_character(text[length])) length--;
        memcpy(shown.text + length, "...", sizeof "...");
    }
    for (size_t i = 0; i < length; i++) {
        shown.text[i] = text[i];
        if ((unsigned char)text[i] < ' ')
            shown.text[i] = text[i] >= '\t' && text[i] <= '\r' ? ' ' : '?';
    }
    return shown;
}

static inline excerpt string_excerpt(const char *string) {
    return excerpt_of(string, strnlen(string, sizeof(excerpt)));
}

#endif
