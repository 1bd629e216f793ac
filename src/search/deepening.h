/* The limits of a search that has a lower bound: breadth-first iterative deepening (Zhou and
 * Hansen, "Breadth-first heuristic search", 2006).
 *
 * A pass seeks only the paths within a limit, and drops each state whose depth and bound come to
 * more. No state of a shortest path is dropped if that path is within the limit, so what a pass
 * finds is exact. If it finds nothing, the next has a higher limit. */
#ifndef BREADTH_SEARCH_DEEPENING_H
#define BREADTH_SEARCH_DEEPENING_H

#include "search/graph.h"

typedef struct deepening {
    uint64_t least; /* no path has fewer steps */
    uint64_t limit; /* of the pass in hand */
    uint64_t last_states;
    unsigned slow_passes; /* in a row, that did not double the states */
} deepening;

/* Takes its limit from the graph's reduction if that has one, as after a checkpoint. */
void deepening_begin(deepening *deepening, graph *graph, uint64_t max_steps);

/* The pass has found nothing among so many states. The graph loses its bound if the limit grows
 * past all use. */
void deepening_raise(deepening *deepening, graph *graph, uint64_t max_steps, uint64_t states);

#endif
