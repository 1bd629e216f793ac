#ifndef BREADTH_CORE_RESULT_H
#define BREADTH_CORE_RESULT_H

#include "core/run.h"

#include <breadth/result.h>

struct breadth_result {
    breadth_outcome outcome;
    bool complete;
    unsigned threads;
    uint64_t steps, states, depth, peak_memory;
    uint64_t *levels;
    size_t level_count, level_capacity;
    uint64_t resumed_levels; /* those that a checkpoint supplied */
    uint64_t *classes;       /* NULL, or one for each level */
    double symmetries;
    uint64_t symmetries_used;
    breadth_storage storage;
    /* What only the problem understands: ends, paths, distances. */
    void *detail;
    uint64_t detail_bytes; /* roughly what that holds */
    void (*free_detail)(void *detail);
};

/* Fails on unknown flags. */
bool result_check_wants(run *run, unsigned want);

/* Starts out stopped, with no levels. */
breadth_result *result_new(run *run);

/* The detail, if it is of the kind that `free_detail` frees. The result may be NULL. */
static inline void *result_detail(const breadth_result *result, void (*free_detail)(void *)) {
    return result && result->free_detail == free_detail ? result->detail : NULL;
}

/* Ends a search: gives the caller the result, marked as stopped if memory, time or the caller cut
 * it short, or frees it after any other failure. The result may be NULL. */
breadth_status result_deliver(run *run, breadth_result *result, breadth_result **out);

#endif
