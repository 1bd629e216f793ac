#ifndef BREADTH_STRINGS_RULES_REWRITING_H
#define BREADTH_STRINGS_RULES_REWRITING_H

#include "strings/space.h"

graph *rewriting_graph(run *run, const breadth_space *base, const breadth_space_query *query);

#endif
