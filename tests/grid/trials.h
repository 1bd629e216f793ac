/* Random queries. Each answer must satisfy the plain search, and be the very same with every kernel
 * and team. */
#ifndef BREADTH_TESTS_GRID_TRIALS_H
#define BREADTH_TESTS_GRID_TRIALS_H

#include "grid/cases.h"
#include "grid/search.h"

enum { MOST_ENDS = 40 };

typedef struct trial {
    uint64_t seed;
    breadth_grid *grid;
    breadth_cell starts[MOST_ENDS], goals[MOST_ENDS];
    breadth_rectangle rectangles[2];
    breadth_grid *mask;
    breadth_grid_query query;
    grid_overrides overrides;
} trial;

/* Makes up a query. The trial takes the grid. */
void begin_trial_on(trial *trial, breadth_grid *grid, uint64_t seed, bool with_goals);

breadth_result *verified(const trial *trial, const breadth_options *options);
void assert_same(const breadth_result *a, const breadth_result *b);

/* First as a user would, then with each team and a different kernel, reusing the workspace. Frees
 * the trial's grids, and gives the method of the last. */
grid_method run_trial(trial *trial, breadth_workspace *workspace);

static inline grid_method method_of(const breadth_result *result) {
    return ((const grid_answer *)result->detail)->method;
}

/* A fixture for a group of tests. */
int make_workspace(void **workspace);
int free_workspace(void **workspace);

#endif
