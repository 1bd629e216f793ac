/* One search through a graph, from one end or both. */
#ifndef BREADTH_SEARCH_SEARCH_H
#define BREADTH_SEARCH_SEARCH_H

#include "search/checkpoint/checkpoint.h"
#include "search/deepening.h"

typedef struct search {
    run *run;
    level_loop loop;
    const breadth_space *space;
    breadth_space_query *query;
    graph *graph;
    store *store; /* freed before the answer is built */

    side sides[2];
    bool keep_history;
    bool stress; /* on every rank */
    history histories[2];
    list met;  /* this rank's keys where the two sides met, or the goals that were recognised */
    list path; /* its keys, if it was found by other means than a meeting */
    deepening deepening;    /* if the graph has a bound */
    checkpoint *checkpoint; /* or NULL */
} search;

#endif
