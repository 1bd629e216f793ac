#ifndef BREADTH_STRINGS_LADDER_LADDER_H
#define BREADTH_STRINGS_LADDER_LADDER_H

#include "strings/space.h"

graph *ladder_graph(run *run, const breadth_space *base, const breadth_space_query *query);

#endif
