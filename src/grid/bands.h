/* Many strides on many threads between two barriers, by the split tiling of stencil codes.
 *
 * The frontier is cut into bands of equal time. A stride's results land at most one patch from
 * where they began, so a band can run stride after stride without its neighbours, as long as it
 * gives up a little more of each edge every time: a trapezoid. What it gives up is kept, by stride.
 * When two neighbours are done, another task runs the same strides in the triangle between them.
 *
 *     stride 3     0 0 a a a a a a a 1 1 1 b b b b b b b 2 2
 *     stride 2     0 0 0 a a a a a 1 1 1 1 1 b b b b b 2 2 2       0, 1, 2: trapezoids
 *     stride 1     0 0 0 0 a a a 1 1 1 1 1 1 1 b b b 2 2 2 2       a, b: triangles
 *     stride 0     0 0 0 0 0 a 1 1 1 1 1 1 1 1 1 b 2 2 2 2 2
 *                  slant (twice a patch's row, less its column) ->
 *
 * Tasks that run at once are never near enough for their windows to overlap. So marks and distances
 * need no atomics, and every patch sees exactly what it would see on one thread.
 *
 * Bands lie aslant, since frontiers tend to run along rows, columns and diagonals, and a frontier
 * that ran along a band would belong to one thread. */
#ifndef BREADTH_GRID_BANDS_H
#define BREADTH_GRID_BANDS_H

#include "grid/stride.h"

/* Zeroed at first, and reusable. */
typedef struct bands {
    struct band *all;
    size_t count, room, each; /* `each` is a member's own number of them */
    frontier input;
    uint64_t first_stride;
    unsigned strides;
} bands;

/* Plans some of the next `strides` strides, which are all alike, and says how many in
 * bands->strides. Takes the frontier, and leaves room there for the one that will follow. */
bool bands_plan(bands *bands, run *run, frontier *frontier, const flood_worker *workers,
                unsigned members, uint64_t first_stride, unsigned strides);

/* Every member calls this at once. The plan is carried out when all have returned. */
void bands_run(bands *bands, const flood_setup *setup, frontier *output, flood_worker *worker,
               unsigned member);

/* The threads that a frontier has room for, however many its patches. */
uint64_t bands_most_members(const frontier *frontier);

void bands_free(run *run, bands *bands);
uint64_t bands_memory(const bands *bands);

#endif
