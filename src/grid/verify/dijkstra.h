/* Dijkstra's search as a textbook has it, with a binary heap. */
#ifndef BREADTH_GRID_VERIFY_DIJKSTRA_H
#define BREADTH_GRID_VERIFY_DIJKSTRA_H

#include "grid/verify/checker.h"

typedef struct waiting_cell {
    double sum;
    uint64_t index;
} waiting_cell;

typedef struct dijkstra {
    checker *checker;
    double *sums; /* for each cell; final for those up to where it stopped */
    waiting_cell *heap;
    size_t count, capacity;
    bool went_past; /* it stopped at the limit, with more to reach */
} dijkstra;

bool dijkstra_begin(dijkstra *search, checker *checker);
void dijkstra_end(dijkstra *search);

double step_cost(const checker *checker, breadth_voxel from, breadth_voxel to);

/* Gives the least sum of a goal, or infinity if none is within the limit. The goals may be none. */
double dijkstra_run(dijkstra *search, query_ends starts, query_ends goals, double limit);

#endif
