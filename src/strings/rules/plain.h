/* The steps of rules for the verifier, with or without variables. They read the space's source
 * text, and none of what the real search is built on. See space_kind. */
#ifndef BREADTH_STRINGS_RULES_PLAIN_H
#define BREADTH_STRINGS_RULES_PLAIN_H

#include "strings/space.h"

/* Finds the rules that can fire, and frees that list. */
bool plain_rules_begin(plain_steps *steps);
void plain_rules_end(plain_steps *steps);

bool plain_rewrite(plain_steps *steps, const char *string, bool backwards, bool *pruned);
bool plain_rule_move(plain_steps *steps, const char *string, const char *move);

/* Without variables: appends the string's letters that are in no rule that can fire. */
bool plain_untouched_letters(plain_steps *steps, const char *string, text *out);

#endif
