/* The letters that a text uses, in order. A letter's symbol is its place among them. */
#ifndef BREADTH_STRINGS_ALPHABET_H
#define BREADTH_STRINGS_ALPHABET_H

#include "strings/text.h"

typedef struct alphabet {
    uint32_t *letters;
    uint32_t count;
    uint8_t ascii_symbols[128]; /* plus one; 0 for a letter that is not used */
} alphabet;

/* Fills a zeroed alphabet with the letters of the text that are not in `except`, which may be NULL.
 */
bool alphabet_build(run *run, alphabet *alphabet, const text *text, const struct alphabet *except);

/* The alphabet's count for a letter that it lacks. */
uint32_t alphabet_symbol(const alphabet *alphabet, uint32_t letter);

/* Whether the string has any of its letters. */
bool alphabet_occurs(const alphabet *alphabet, const char *string);

static inline bool alphabet_is_ascii(const alphabet *alphabet) {
    return alphabet->count == 0 || alphabet->letters[alphabet->count - 1] < 0x80;
}

#endif
