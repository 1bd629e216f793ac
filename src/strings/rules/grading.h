/* Some rule sets can reach a string from another in only one number of steps, and then a search
 * need not remember its old levels. */
#ifndef BREADTH_STRINGS_RULES_GRADING_H
#define BREADTH_STRINGS_RULES_GRADING_H

#include "strings/alphabet.h"

/* Whether these rules, applied one way, are known to be such. The source has each rule's left side
 * and then its right, in letters of the alphabet. */
bool rules_are_graded(const text *source, const alphabet *alphabet);

#endif
