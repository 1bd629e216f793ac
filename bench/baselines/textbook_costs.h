/* Dijkstra's search as a textbook has it: a binary heap, and arrays with a margin of walls. */
#ifndef BREADTH_BENCH_BASELINES_TEXTBOOK_COSTS_H
#define BREADTH_BENCH_BASELINES_TEXTBOOK_COSTS_H

#include "trial.h"

#include <breadth/costs.h>

typedef struct cost_problem {
    breadth_shape shape;
    const float *costs; /* in reading order; infinity for a wall */
    breadth_charge charge;
    breadth_moves moves; /* any but BREADTH_MOVES_EDGES_CUT, by their true lengths */
    bool pair;           /* from the first cell to the last; otherwise a field from the first */
} cost_problem;

/* Of a pair's one sum, or of a field's. */
uint64_t digest_of_sums(const double *sums, size_t count, uint64_t digest);

trial textbook_dijkstra(const cost_problem *problem);

#endif
