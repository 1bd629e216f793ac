/* Mazes, from files or generated. */
#ifndef BREADTH_CLI_PROBLEMS_MAZE_H
#define BREADTH_CLI_PROBLEMS_MAZE_H

#include "cli/problems/problem.h"

problem_step maze_load, maze_prepare;
extern const search_calls GRID_CALLS;

/* Whether a query, numbered as for pose(), lists its starts and all of them are walls. */
bool maze_start_is_blocked(const problem *problem, uint64_t number);

#endif
