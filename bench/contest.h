/* A workload is run by several contenders, and each must give the reference's answer. */
#ifndef BREADTH_BENCH_CONTEST_H
#define BREADTH_BENCH_CONTEST_H

#include <breadth/breadth.h>

/* Fields that the workload does not ask for are 0. */
typedef struct answer {
    uint64_t steps; /* BREADTH_NO_LIMIT if there is no path */
    uint64_t states, depth;
    uint64_t levels_digest, distances_digest;
} answer;

typedef struct attempt {
    answer answer;
    double seconds;
    uint64_t peak_memory; /* 0 if unknown */
    bool failed;
} attempt;

typedef struct contender {
    const char *name;
    attempt (*run)(const void *input, const breadth_options *options);
} contender;

typedef struct workload {
    char name[64];
    const void *recipe;
    void *(*make)(const void *recipe);
    void (*discard)(void *input);
    const contender *reference;
    double cells; /* of a grid, for bits a cell; else 0 */
} workload;

/* Enters a baseline, which is timed once. The reference is one too. */
void contest_enter_baseline(const workload *workload, const contender *contender);

/* Enters breadth at 1, 2, 4 ... threads, up to the CPUs. */
void contest_enter_breadth(const workload *workload, const contender *contender,
                           breadth_kernel kernel);

/* What a result says, timed from `began`. Distances are left to the caller. */
attempt attempt_from(breadth_status status, const breadth_result *result, double began);

double now(void);

/* Exits if there is no memory: a benchmark has nothing to save. */
void *checked(void *allocation);

static inline uint64_t digest_with(uint64_t digest, uint64_t value) {
    return (digest ^ value) * UINT64_C(0x100000001b3) + 1;
}

void enter_grid_workloads(void);
void enter_string_workloads(void);

#endif
