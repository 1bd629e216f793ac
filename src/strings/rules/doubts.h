/* "Mx -> Mxx" is a legal literal rule, though one that never fires. What gives a variable away is
 * that it is on both sides of a rule, while no rule makes it and no start has it. */
#ifndef BREADTH_STRINGS_RULES_DOUBTS_H
#define BREADTH_STRINGS_RULES_DOUBTS_H

#include "strings/ends.h"

/* Fills the space's `doubts`, once its rules are compiled. */
bool doubts_find(run *run, string_space *space);

/* Warns of the first of them that no start lays to rest. */
bool doubts_warn(run *run, const string_space *space, const string_ends *ends);

#endif
