/* Notices variables that were never declared. "Mx -> Mxx" is a legal literal rule, but x is idle:
 * it is on both sides of a rule, while no rule makes it and no start has it. */
#ifndef BREADTH_STRINGS_RULES_IDLE_LETTERS_H
#define BREADTH_STRINGS_RULES_IDLE_LETTERS_H

#include "strings/ends.h"

/* Lists the letters that are idle unless a start has them, once the space's rules are compiled. */
bool idle_letters_find(run *run, string_space *space);

/* Fails if one is idle with these starts, and is a letter that people use as a variable. */
bool idle_letters_check(run *run, const string_space *space, const string_ends *ends);

#endif
