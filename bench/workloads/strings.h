/* Rule sets and word ladders. */
#ifndef BREADTH_BENCH_WORKLOADS_STRINGS_H
#define BREADTH_BENCH_WORKLOADS_STRINGS_H

#include "workloads/workload.h"

void each_string_workload(workload_visitor *visit);

#endif
