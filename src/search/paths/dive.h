/* A short depth-first look for a path whose length is already proved to be the least possible.
 *
 * The last pass of a bounded search makes every shortest path, and is by far the largest. Where
 * those are many, one is soon found by trying the moves in order. It is the same one that the pass
 * would have given. */
#ifndef BREADTH_SEARCH_PATHS_DIVE_H
#define BREADTH_SEARCH_PATHS_DIVE_H

#include "search/graph.h"

typedef struct dive_report {
    uint64_t states;
    /* It tried every path of that length, and the bound cut some short: a pass would add nothing.
     */
    bool needs_higher_limit;
} dive_report;

/* Appends the keys of the path, or nothing if it has taken `budget` states without finding one.
 * It sets the graph's reach. Look at the run for failures. */
dive_report dive(run *run, graph *graph, uint64_t steps, uint64_t budget, list *path);

#endif
