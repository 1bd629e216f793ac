/* Grids searched by lengths or costs, with a quarter of the cells of one that is `side` square. */
#ifndef BREADTH_BENCH_WORKLOADS_COSTS_H
#define BREADTH_BENCH_WORKLOADS_COSTS_H

#include "workloads/workload.h"

void each_cost_workload(workload_visitor *visit, uint64_t side);

#endif
