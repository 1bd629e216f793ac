#ifndef BREADTH_STRINGS_PATTERNS_SUBSTITUTION_H
#define BREADTH_STRINGS_PATTERNS_SUBSTITUTION_H

#include "strings/space.h"

/* The graph of one query of rules with variables. */
graph *substitution_graph(run *run, const breadth_space *base, const breadth_space_query *query);

#endif
