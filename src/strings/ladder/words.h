/* Makes the index of a word list, and looks words up in it. */
#ifndef BREADTH_STRINGS_LADDER_WORDS_H
#define BREADTH_STRINGS_LADDER_WORDS_H

#include "strings/ladder/word_index.h"

bool words_index(run *run, string_space *space, const char *const *words);
void words_free(word_index *index);

uint32_t words_find(const word_index *index, const char *string);

/* Appends the listed words that are one step from a string that is not listed. */
bool words_near(run *run, const string_space *space, const char *string, list *near);

/* Whether the string would be listed if case were folded. Only for hints: it trusts a hash. */
bool words_differ_by_case(run *run, const word_index *index, const char *string);

#endif
