/* Whole permutation puzzles, and the first levels of huge ones. */
#ifndef BREADTH_BENCH_WORKLOADS_PUZZLES_H
#define BREADTH_BENCH_WORKLOADS_PUZZLES_H

#include "workloads/workload.h"

void each_puzzle_workload(workload_visitor *visit);

#endif
