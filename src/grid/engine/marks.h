/* The visited bitmap, in planes that strides write in turn. A cell is in one plane at most.
 *
 * A stride floods from the plane of the one before, and marks the next. So it never starts from its
 * own marks, and nothing waits for a merge. The plane also holds older cells, but those lead only
 * to cells that are marked. Two planes are enough for that. A third tells the stride before a
 * cell's from the one after, which lets a path be walked back. */
#ifndef BREADTH_GRID_ENGINE_MARKS_H
#define BREADTH_GRID_ENGINE_MARKS_H

#include "grid/storage/grid.h"

enum { PLANES_TO_SEARCH = 2, PLANES_TO_TRACE = 3 };

/* Marks cover only the blocks that a search can come to: `blocks` of them from `corner`. */
typedef struct marks {
    block_view view; /* of plane 0; the planes of one place are adjacent */
    unsigned axes, planes;
    place corner;
    point blocks;
    /* A flag for each tile of 64 windows that any visit fell in, so that clearing costs what the
     * search touched. Relaxed: they are read only after the team has joined. */
    atomic_uchar *touched;
    point tiles;
    bool populated;
} marks;

/* Makes all planes empty for the windows that hold these cells, reusing what it can. The struct
 * starts zeroed. */
bool marks_prepare(run *run, marks *marks, unsigned axes, box cells, unsigned planes);
void marks_free(run *run, marks *marks);
uint64_t marks_memory(const marks *marks);

/* Faults all pages in at once. Otherwise each faults when it is read and again when it is written,
 * and holds up the whole team. */
void marks_populate(run *run, marks *marks);

/* False if no cell of this window can be marked. It may lie outside the marks. */
bool marks_are_near(const marks *marks, place window);

/* The cells of a block that are in any plane. It may lie outside the marks. */
void marks_in_any_plane(const marks *marks, place at, uint64_t *cells);

/* Stores the marked cells of a window's middle as one block, with each part where it already is. */
void marks_in_middle(const marks *marks, place window, uint64_t *folded);

static inline block_view marks_plane(const marks *marks, place window, uint64_t stride) {
    block_view view = view_from(marks->axes, marks->view, window - marks->corner);
    view.words += (marks->planes == 2 ? stride % 2 : stride % 3) * block_words(marks->axes);
    return view;
}

static inline point marks_tile_of(unsigned axes, point window) {
    const unsigned shift = axes == 3 ? 2 : 3;
    return (point){window.layer >> shift, window.row >> shift, window.col >> shift};
}

/* Tests first, so that threads do not fight over the flags' cache lines. */
static inline void marks_touch(unsigned axes, const marks *marks, place window) {
    const point inner = place_point(axes, window - marks->corner);
    assert(point_within(point_plus(inner, along_axes(axes, 1)), marks->blocks));
    atomic_uchar *flag = &marks->touched[point_index(marks_tile_of(axes, inner), marks->tiles)];
    if (!atomic_load_explicit(flag, memory_order_relaxed))
        atomic_store_explicit(flag, 1, memory_order_relaxed);
}

#endif
