/* Grids, most of them `side` cells square. */
#ifndef BREADTH_BENCH_WORKLOADS_GRIDS_H
#define BREADTH_BENCH_WORKLOADS_GRIDS_H

#include "workloads/workload.h"

void each_grid_workload(workload_visitor *visit, uint64_t side);

#endif
