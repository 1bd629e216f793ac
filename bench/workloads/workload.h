/* A workload is an input and the solvers to time on it. Each must give the reference's answer. */
#ifndef BREADTH_BENCH_WORKLOADS_WORKLOAD_H
#define BREADTH_BENCH_WORKLOADS_WORKLOAD_H

#include "trial.h"

typedef struct solver {
    const char *name; /* NULL for a reference that only knows the answer, and is not timed */
    trial (*run)(const void *input, const breadth_options *options);
} solver;

typedef struct workload {
    char name[64];
    const void *parameters;
    uint64_t side; /* of a grid whose parameters give none */
    void *(*make)(const struct workload *workload);
    void (*discard)(void *input);
    const solver *reference, *breadth;
    const solver *rival;   /* optional: another library */
    const solver *without; /* optional: breadth without the method that should win here */
    double cells;          /* of a grid, for bits a cell; else 0 */
    bool each_kernel;      /* worth timing with every instruction set */
    bool projected;        /* wide or long enough for many threads */
} workload;

typedef void workload_visitor(const workload *workload);

#endif
