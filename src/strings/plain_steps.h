/* The steps of rules and ladders for the verifier. They read the space's source text, and none of
 * what the real search is built on. See space_kind. */
#ifndef BREADTH_STRINGS_PLAIN_STEPS_H
#define BREADTH_STRINGS_PLAIN_STEPS_H

#include "strings/space.h"

bool plain_rewrite(plain_steps *steps, const char *string, bool backwards, bool *pruned);
/* Appends the string's letters that are in no rule: no step changes them. */
bool plain_untouched_letters(plain_steps *steps, const char *string, text *out);

bool plain_list_words(plain_steps *steps);
bool plain_change_letter(plain_steps *steps, const char *string, bool backwards, bool *pruned);
void plain_free_words(plain_steps *steps);

#endif
