/* The steps of a ladder for the verifier. They read the space's source text, and none of
 * what the real search is built on. See space_kind. */
#ifndef BREADTH_STRINGS_LADDER_PLAIN_H
#define BREADTH_STRINGS_LADDER_PLAIN_H

#include "strings/space.h"

bool plain_list_words(plain_steps *steps);
bool plain_change_letter(plain_steps *steps, const char *string, bool backwards, bool *pruned);
bool plain_letter_move(plain_steps *steps, const char *string, const char *move);
void plain_free_words(plain_steps *steps);

#endif
