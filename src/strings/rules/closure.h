/* Rules that can never fire would widen every key with their letters. So a query works out which
 * letters can arise from its starts, and compiles the rules that need no others. */
#ifndef BREADTH_STRINGS_RULES_CLOSURE_H
#define BREADTH_STRINGS_RULES_CLOSURE_H

#include "strings/ends.h"
#include "strings/rules/matcher.h"

/* Returns the rules that can fire, and their source, for the caller to free. Returns NULL if the
 * run fails, and also if the whole set serves as well: when fewer bits would not do for a letter,
 * or when so many rules can fire that compiling them again would dwarf a small query. */
rule_set *rules_that_can_fire(run *run, const rule_set *all, const string_ends *ends, text *source);

#endif
