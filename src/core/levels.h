/* The level loop that every search runs in. An engine does the work in rounds and reports what
 * each has proved; the loop owns the limits, the progress, the counts and the outcome. */
#ifndef BREADTH_CORE_LEVELS_H
#define BREADTH_CORE_LEVELS_H

#include "core/result.h"

#include <breadth/cluster.h>

typedef struct level_loop {
    run *run;
    breadth_result *result;
    const breadth_cluster *cluster; /* NULL in one process */
    uint64_t max_steps;
    bool exploring, keep_levels;
    /* Set by the engine once a limit other than max_steps has hidden a state that could matter. */
    bool pruned;
    /* Exploring: levels below this are complete. With a goal: no path has fewer steps. */
    uint64_t proved;
    bool ended, paused;
    uint64_t announced; /* the levels that on_level has been given */
    /* Optional: the engine adds each round's work, in any steady unit, and is then kept to one
     * thread for as long as more only slow it down. */
    uint64_t work;
} level_loop;

typedef struct level_engine {
    /* The threads that the next round could use, from team_width(). */
    unsigned (*width)(void *state);
    /* Expands and merges one level or more on `width` threads, and reports through the functions
     * below. A round that may take more than a few milliseconds calls run_poll() itself. */
    void (*round)(void *state, level_loop *loop, unsigned width);
    /* Asked when exploring has counted level max_steps: is there any state beyond? */
    bool (*has_more)(void *state);
} level_engine;

/* Runs rounds until the search ends or the run fails. */
void levels_search(level_loop *loop, const level_engine *engine, void *state);

/* How many more levels max_steps allows; at most UINT64_MAX. */
uint64_t levels_left(const level_loop *loop);

/* The next level is complete and holds `states` new states, at least one. */
bool levels_count(level_loop *loop, uint64_t states);

/* All levels below `proved` are complete, and hold `states` in all. For engines that do not count
 * each level; they may estimate, if they correct it before the result is delivered. */
void levels_reach(level_loop *loop, uint64_t proved, uint64_t states);

/* For an engine that learns all the levels at once. It gives up the array of their sizes. */
void levels_count_all(level_loop *loop, uint64_t *sizes, uint64_t count, uint64_t states);

/* A shortest path has this many steps, which may be more than max_steps allows. */
void levels_found(level_loop *loop, uint64_t steps);

/* Makes levels_search() return after this round, so that another engine can carry on. */
static inline void levels_pause(level_loop *loop) { loop->paused = true; }

/* Forgets all levels, so that they can be counted again. on_level still hears of each only once. */
void levels_restart(level_loop *loop);

/* There is no further level. */
void levels_exhausted(level_loop *loop);

/* Collective: makes a failure on any rank a failure on all. Returns run_ok(). */
bool levels_agree(level_loop *loop);

#endif
