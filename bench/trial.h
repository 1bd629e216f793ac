/* One timed search, and what it answered. */
#ifndef BREADTH_BENCH_TRIAL_H
#define BREADTH_BENCH_TRIAL_H

#include <breadth/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fields that the workload does not ask for are 0. */
typedef struct answer {
    uint64_t steps; /* BREADTH_NO_LIMIT if there is no path */
    uint64_t states, depth;
    uint64_t levels_digest, distances_digest;
} answer;

typedef struct trial {
    answer answer;
    double seconds;
    uint64_t peak_memory; /* 0 if unknown */
    bool failed;
} trial;

/* What a result says, timed from `began`. Distances are left to the caller. */
trial trial_from(breadth_status status, const breadth_result *result, double began);

/* An exploration with these counts of states, which took no time. */
trial trial_of_levels(const uint64_t *levels, size_t count);

bool trial_agrees(const trial *tried, const trial *reference);

/* The library's clock, and so in a projection the projected time. */
double now(void);

/* Exits if there is no memory: a benchmark has nothing to save. */
void *checked(void *allocation);

static inline uint64_t digest_with(uint64_t digest, uint64_t value) {
    return (digest ^ value) * UINT64_C(0x100000001b3) + 1;
}

/* The next of a fixed sequence of numbers below `bound`. */
static inline uint32_t random_below(uint64_t *state, uint64_t bound) {
    *state = *state * UINT64_C(0xd1342543de82ef95) + 1;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

#ifdef __cplusplus
}
#endif

#endif
