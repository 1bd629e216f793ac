/* The visited bitmap, in planes that strides write in turn.
 *
 * A stride must not see its own marks, or one patch's flood would cut off another's and levels
 * would come out wrong. But only the stride before can border its frontier. So each stride reads
 * one plane and marks the next, and nothing waits for a merge. Two planes are enough for that. A
 * third tells the stride before a cell's from the one after, which lets a path be walked back. */
#ifndef BREADTH_GRID_MARKS_H
#define BREADTH_GRID_MARKS_H

#include "grid/grid.h"

enum { PLANES_TO_SEARCH = 2, PLANES_TO_TRACE = 3, TILE_SIDE = 8 };

typedef struct marks {
    block *blocks; /* the planes of one place are adjacent */
    unsigned planes;
    size_t block_rows, pitch;
    /* A flag for each tile of 8 x 8 windows that any visit fell in, so that counting and clearing
     * cost what the search touched. Relaxed: they are read only after the team has joined. */
    atomic_uchar *touched;
    size_t tile_rows, tile_pitch;
} marks;

/* Makes all planes empty and fit for the grid, reusing what it can. The struct starts zeroed. */
bool marks_prepare(run *run, marks *marks, const breadth_grid *grid, unsigned planes);
void marks_free(run *run, marks *marks);
uint64_t marks_memory(const marks *marks);

/* The marked cells, given a function that counts those of some blocks. */
uint64_t marks_count(run *run, const marks *marks, uint64_t (*count)(const block *, size_t));

static inline block *marks_at(const marks *marks, place at) {
    return marks->blocks + (place_row(at) * marks->pitch + place_col(at)) * marks->planes;
}

static inline block marks_in_any_plane(const marks *marks, place at) {
    const block *planes = marks_at(marks, at);
    block marked = planes[0];
    for (unsigned i = 1; i < marks->planes; i++) marked = block_or(marked, planes[i]);
    return marked;
}

static inline bool marks_tile_touched(const marks *marks, size_t row, size_t col) {
    return atomic_load_explicit(&marks->touched[row * marks->tile_pitch + col],
                                memory_order_relaxed);
}

/* Tests first, so that threads do not fight over the flags' cache lines. */
static inline void marks_touch(const marks *marks, place window) {
    size_t row = place_row(window) / TILE_SIDE, col = place_col(window) / TILE_SIDE;
    if (!marks_tile_touched(marks, row, col))
        atomic_store_explicit(&marks->touched[row * marks->tile_pitch + col], 1,
                              memory_order_relaxed);
}

/* False only if the window has no marks. It reads no plane, so it faults no page in. */
static inline bool marks_near(const marks *marks, place window) {
    size_t row = place_row(window), col = place_col(window);
    size_t top = (row - (row > 0)) / TILE_SIDE, bottom = (row + 1) / TILE_SIDE;
    size_t left = (col - (col > 0)) / TILE_SIDE, right = (col + 1) / TILE_SIDE;
    return marks_tile_touched(marks, top, left) || marks_tile_touched(marks, top, right) ||
           marks_tile_touched(marks, bottom, left) || marks_tile_touched(marks, bottom, right);
}

#endif
