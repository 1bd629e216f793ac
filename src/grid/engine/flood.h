/* A breadth-first search from one set of cells, on any number of threads. It goes in legs of many
 * strides. docs/grids.md works through one stride. */
#ifndef BREADTH_GRID_ENGINE_FLOOD_H
#define BREADTH_GRID_ENGINE_FLOOD_H

#include "grid/engine/regions.h"
#include "grid/query.h"

/* Zeroed at first, and reusable unless it has failed. */
typedef struct flood {
    flood_setup setup;
    marks marks;
    pending_levels pending;
    frontier frontier;
    regions regions;
    flood_worker *workers;
    size_t worker_count;
    uint64_t strides, visits;
    /* No team or kernel changes this, so a method that follows it gives one path on any machine. */
    uint64_t cells;
    struct {
        unsigned width;
        uint64_t strides, cells, visits;
    } leg; /* the latest */
} flood;

/* Marks the starts, and gives them distance 0. */
bool flood_begin(flood *flood, const flood_setup *setup, const grid_ends *starts);
void flood_free(run *run, flood *flood);
uint64_t flood_memory(const flood *flood);

/* The last level that is marked, if it has any cells. */
static inline uint64_t flood_level(const flood *flood) {
    return least_of(flood->strides * stride_levels(flood->marks.axes), flood->setup.last_level);
}

/* The threads that the frontier can keep busy. */
unsigned flood_useful_width(const flood *flood);

/* Faults the marks in, once it is clear that most will be needed. Only outside a task. True if it
 * has just done so. */
bool flood_populate(flood *flood, unsigned width);

/* Empties the logs, which then cover the legs that follow. */
void flood_begin_round(flood *flood);

/* A leg of up to so many strides is planned and collected by one thread. Between, `width` members
 * of a team run it at once, from `first_member` on. Planning gives false if there is nothing to
 * run. */
bool flood_plan_leg(flood *flood, unsigned width, uint64_t strides);
void flood_run_leg(flood *flood, unsigned team_member, unsigned first_member);
void flood_collect_leg(flood *flood);

/* With KEEP_LEVELS: the cells of each level of the latest leg. */
static inline const uint64_t *flood_level_sizes(const flood *flood) {
    return flood->workers->counts.words;
}

/* With distances, once it has ended: writes them, if they are wanted. Only outside a task. */
void flood_finish_distances(flood *flood, bool write);

/* Whether the next level has any cell. */
bool flood_is_live(const flood *flood);

/* With KEEP_GAINS, when it is no longer live: the last level with any cell. This spoils the flood.
 */
bool flood_last_level(flood *flood, uint64_t *level);

#endif
