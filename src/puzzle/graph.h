/* One query of a puzzle, as the search sees it. */
#ifndef BREADTH_PUZZLE_GRAPH_H
#define BREADTH_PUZZLE_GRAPH_H

#include "search/space.h"

graph *puzzle_make_graph(run *run, const breadth_space *space, const breadth_space_query *query);

#endif
