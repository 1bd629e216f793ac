/* Searches forwards from one start until it meets a table of distances, and then walks down that.
 * It keeps its states in the order of their moves, so the path is the one that any search gives. */
#ifndef BREADTH_SEARCH_PERIMETER_APPROACH_H
#define BREADTH_SEARCH_PERIMETER_APPROACH_H

#include "search/perimeter/distances.h"

typedef struct approach_limits {
    uint64_t max_steps;
    uint64_t successors; /* that it may yet look up; 0 once that has stopped it */
} approach_limits;

/* Appends the keys of the path, or nothing if it finds none within the limits. Any thread may call
 * it, with a run of its own. */
bool approach_goal(run *run, const graph *graph, const distance_table *table, const char *start,
                   approach_limits *limits, list *path);

#endif
