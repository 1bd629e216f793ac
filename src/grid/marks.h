/* The visited bitmap, in planes that strides write in turn.
 *
 * A stride must not see its own marks, or one patch's flood would cut off another's and levels
 * would come out wrong. But only the stride before can border its frontier. So each stride reads
 * one plane and marks the next, and nothing waits for a merge. Two planes are enough for that. A
 * third tells the stride before a cell's from the one after, which lets a path be walked back. */
#ifndef BREADTH_GRID_MARKS_H
#define BREADTH_GRID_MARKS_H

#include "grid/grid.h"

enum { PLANES_TO_SEARCH = 2, PLANES_TO_TRACE = 3, AREA_SIDE = 8 };

/* Marks cover only the blocks that a search can come to: `rows` by `cols` of them from `corner`. */
typedef struct marks {
    block *blocks; /* the planes of one place are adjacent */
    size_t planes, row_blocks;
    place corner;
    size_t rows, cols;
    /* A flag for each area of 8 x 8 windows that any visit fell in, so that counting and clearing
     * cost what the search touched. Relaxed: they are read only after the team has joined. */
    atomic_uchar *touched;
    size_t area_rows, area_cols;
    bool populated;
} marks;

/* Makes all planes empty for the windows from `first` to `last`, reusing what it can. The struct
 * starts zeroed. */
bool marks_prepare(run *run, marks *marks, place first, place last, unsigned planes);
void marks_free(run *run, marks *marks);
uint64_t marks_memory(const marks *marks);

/* Faults all pages in at once. Otherwise each faults when it is read and again when it is written,
 * and holds up the whole team. */
void marks_populate(run *run, marks *marks);

/* The marked cells, given a function that counts those of some blocks. */
uint64_t marks_count(run *run, const marks *marks, uint64_t (*count)(const block *, size_t));

/* False if no block of this window can be marked. It may lie outside the marks. */
bool marks_are_near(const marks *marks, place window);

/* The cells of a block that are in any plane. It may lie outside the marks, and no plane is read
 * unless a visit came near, so this faults no page in. */
block marks_in_any_plane(const marks *marks, place at);

static inline block *marks_at(const marks *marks, place at) {
    const place inner = at - marks->corner;
    assert(place_row(inner) < marks->rows && place_col(inner) < marks->cols);
    return marks->blocks + place_row(inner) * marks->row_blocks + place_col(inner) * marks->planes;
}

/* Tests first, so that threads do not fight over the flags' cache lines. */
static inline void marks_touch(const marks *marks, place window) {
    const place inner = window - marks->corner;
    atomic_uchar *flag = &marks->touched[place_row(inner) / AREA_SIDE * marks->area_cols +
                                         place_col(inner) / AREA_SIDE];
    if (!atomic_load_explicit(flag, memory_order_relaxed))
        atomic_store_explicit(flag, 1, memory_order_relaxed);
}

#endif
