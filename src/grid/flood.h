/* A breadth-first search from one set of cells, in rounds of strides on any number of threads.
 * docs/grids.md works through one stride. */
#ifndef BREADTH_GRID_FLOOD_H
#define BREADTH_GRID_FLOOD_H

#include "core/barrier.h"
#include "grid/bands.h"
#include "grid/end_cells.h"

/* Zeroed at first, and reusable after a search. */
typedef struct flood {
    flood_setup setup;
    marks marks;
    frontier frontier;
    bands bands;
    flood_worker *workers;
    size_t worker_count;
    uint64_t next_stride;
    /* Visits to live patches: all so far, and lately in a stride. No team changes them, so a
     * strategy that follows them gives the same path on any machine. */
    uint64_t visits, visits_a_stride;
    struct {
        unsigned width;
        uint64_t first_stride, budget, visits;
        /* Strides are planned several at a time, and the budget is looked at between plans. */
        uint64_t plan_begin, plan_end, visits_before_plan;
        bool plan_is_last, ended;
    } round;
    barrier_tree barrier;
} flood;

bool flood_begin(flood *flood, const flood_setup *setup, const end_cells *starts);
void flood_free(run *run, flood *flood);
uint64_t flood_memory(const flood *flood);

/* Levels below this are marked, and the frontier holds this one. */
static inline uint64_t flood_level(const flood *flood) {
    return least_of(stride_first_level(flood->next_stride), flood->setup.end_level);
}

/* The threads that the frontier can keep busy. */
unsigned flood_useful_width(const flood *flood);

/* A round of about so many visits is begun and ended by one thread. Between, `width` members of a
 * team run it at once, from `first_member` on. A round that counts levels has at most
 * MOST_STRIDES_AT_ONCE strides. */
bool flood_begin_round(flood *flood, unsigned width, uint64_t visits);
void flood_run_round(flood *flood, unsigned team_member, unsigned first_member);
void flood_end_round(flood *flood);

/* Whether the frontier has any true cell. */
bool flood_is_live(const flood *flood);

/* Roughly how many, from a sample. */
uint64_t flood_estimate_frontier(const flood *flood);

/* When it is no longer live: the last level with any cell. */
bool flood_last_level(flood *flood, uint64_t *level);

uint64_t flood_count_marked(const flood *flood);

#endif
