/* Hundreds of strides on many threads with no barrier, by the diamond tiling of stencil codes.
 *
 * The frontier is cut into regions, whose borders swing to and fro. A stride's results land at most
 * one window away, so while a region shrinks by that much it needs nothing from its neighbours, and
 * hands them what it gives up. While it grows it takes what they have given up. To grow and shrink
 * again is a turn, which waits only for the last turns of the two regions beside it.
 *
 *     stride 5     2 2 2 2 2 2 3 3 3 3 2 2 2 2 2 2 3 3 3 3
 *     stride 4     2 2 2 2 2 2 1 1 1 1 2 2 2 2 2 2 1 1 1 1       each number is a turn
 *     stride 3     2 2 2 2 2 1 1 1 1 1 1 2 2 2 2 1 1 1 1 1
 *     stride 2     0 0 0 0 0 1 1 1 1 1 1 0 0 0 0 1 1 1 1 1
 *     stride 1     0 0 0 0 0 0 1 1 1 1 0 0 0 0 0 0 1 1 1 1
 *                  slant ->
 *
 * Turns that run at once are never near enough for their windows to overlap. So marks and distances
 * need no atomics, and every visit sees what it could see on one thread.
 *
 * Regions lie aslant, since frontiers tend to run along the axes and diagonals, and one that ran
 * along a region would belong to one thread. A window's slant is twice its row less its column, or
 * in a volume its layer less its row. */
#ifndef BREADTH_GRID_ENGINE_REGIONS_H
#define BREADTH_GRID_ENGINE_REGIONS_H

#include "grid/engine/frontier.h"
#include "grid/engine/worker.h"

/* Zeroed at first, and reusable. */
typedef struct regions {
    struct region *all;
    struct gate *calls; /* one a member */
    size_t count, room, call_room;
    unsigned members;
    unsigned swing;   /* the strides in which a border goes from one extreme to the other */
    uint64_t strides; /* in the leg */
    frontier input;
    struct slant_range {
        int64_t least, greatest;
        uint64_t stride;
    } earlier; /* of the frontier at the plan before */
} regions;

/* Plans a leg. It takes the frontier, and leaves room there for the one that will follow. */
bool regions_plan(regions *regions, const flood_setup *setup, frontier *frontier, unsigned members,
                  uint64_t strides);

/* Every member calls this at once. The leg is done when all have returned. */
void regions_run(regions *regions, const flood_setup *setup, frontier *output, flood_worker *worker,
                 unsigned member);

/* The threads that a frontier has room for, however many its windows. */
uint64_t regions_most_members(unsigned axes, const frontier *frontier);

void regions_free(run *run, regions *regions);
uint64_t regions_memory(const regions *regions);

#endif
