/* One search of a rule set or a puzzle across all ranks. The library divides the states, and this
 * carries them. */
#ifndef BREADTH_MPI_SEARCH_H
#define BREADTH_MPI_SEARCH_H

#include "cli/problems/problem.h"
#include "mpi/order.h"

breadth_status search_lead(const problem *problem, const breadth_options *options,
                           breadth_result **result, breadth_error *error);
void search_follow(const inputs *inputs, const order *order, const text *strings);

#endif
