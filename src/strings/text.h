/* UTF-8 text: normalising it on the way in, and reading and writing its letters. */
#ifndef BREADTH_STRINGS_TEXT_H
#define BREADTH_STRINGS_TEXT_H

#include "core/excerpt.h"
#include "search/text.h"

/* One string may be most of an input, so loops over its letters poll too. */
enum { LETTERS_A_POLL = 1 << 18 };

bool text_append_letter(run *run, text *out, uint32_t letter);

/* Appends the NFC form of a caller's string, with its NUL, and keeps the text under 2 GiB. A
 * refusal names the string by `kind` and by `index`, counted from 0. */
bool text_append_normal(run *run, text *out, const char *given, bool fold_case, const char *kind,
                        size_t index);

uint32_t text_read_wide(const char **cursor);

/* Reads one letter of valid UTF-8 and moves past it. */
static inline uint32_t text_read(const char **cursor) {
    unsigned char first = (unsigned char)**cursor;
    if (first >= 0x80) return text_read_wide(cursor);
    ++*cursor;
    return first;
}

size_t text_letters(const char *string);

bool letter_folds(uint32_t letter);

#endif
