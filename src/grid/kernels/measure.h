/* The exact kind of visit, for levels and distances. It floods the marked cells of a whole window,
 * which gives each cell of the middle its true level, and marks only those. A second flood, from
 * the last level, finds the windows whose middles the next stride will reach. */
#ifndef BREADTH_GRID_KERNELS_MEASURE_H
#define BREADTH_GRID_KERNELS_MEASURE_H

#include "grid/kernels/advance.h"
#include "grid/kernels/level_planes.h"

/* The level sets of a block are its new cells within 1, 2, ... steps. Where each level has one
 * colour, those of the even levels tell it all, and only they are kept. */
typedef uint64_t level_sets[STRIDE_LEVELS][WORDS_A_BLOCK];

INLINE void count_level_sets(level_sets sets, colour colour, uint64_t within[STRIDE_LEVELS]) {
    const bool halves = colour != BOTH_COLOURS;
#pragma GCC unroll 8
    for (unsigned step = 0; step < STRIDE_LEVELS; step++)
#pragma GCC unroll 8
        for (unsigned i = 0; i < WORDS_A_BLOCK; i++)
            within[step] +=
                cells_in(halves ? sets[step / 2][i] & colour_bits((step + colour + 1) % 2, i)
                                : sets[step][i]);
}

/* What the visits of a stride add up. With one colour, a count is of that colour alone. */
typedef struct level_records {
    uint64_t within[STRIDE_LEVELS];
    const flood_setup *setup; /* NULL unless there are distances to write */
    flood_worker *worker;
    uint64_t stride;
} level_records;

/* Marks the cells that a visit has gained in its middle. One beside it may have marked its own
 * since this began, so the plane is read again. */
INLINE void mark_middle(const stride_view *view, stride_kind kind, place at, window gained,
                        level_sets sets, level_records *records) {
    const block_view plane = plane_at(view, at, view->write);
    window_store(plane, either(window_load(plane), as_stored(for_kind(gained, kind))));
    count_level_sets(sets, kind.colour, records->within);
    if (records->setup)
        add_level_sets(planes_for(records->setup, records->worker, at, records->stride), *sets,
                       kind.colour);
}

INLINE uint64_t look_ahead(const window *last, const window *open, const window *reached,
                           unsigned count, stride_kind kind) {
    window allowed[VISITS_AT_ONCE], ahead[VISITS_AT_ONCE];
    const unsigned coloured = coloured_levels(kind);
    EACH_VISIT (i, count) allowed[i] = without(open[i], without(reached[i], ahead[i] = last[i]));
#pragma GCC unroll 8
    for (unsigned step = 0; step < coloured; step++)
        EACH_VISIT (i, count) ahead[i] = grown(ahead[i], open[i], allowed[i], kind, step, true);
#pragma GCC unroll 1
    for (unsigned step = 0; step < STRIDE_LEVELS - coloured; step++)
        *ahead = grown(*ahead, *open, *allowed, kind, step, true);
    uint64_t quarters = 0;
    EACH_VISIT (i, count)
        quarters |= occupied_quarters(without(ahead[i], last[i])) << QUARTER_BITS * i;
    return quarters;
}

/* Makes `count` visits side by side, to different windows. */
INLINE uint64_t measure_windows(const stride_view *view, stride_kind kind, const place *windows,
                                unsigned count, level_records *records) {
    window open[VISITS_AT_ONCE], marked[VISITS_AT_ONCE], reached[VISITS_AT_ONCE],
        before[VISITS_AT_ONCE], last[VISITS_AT_ONCE];
    level_sets sets[VISITS_AT_ONCE];
    const unsigned coloured = coloured_levels(kind);
    EACH_VISIT (i, count) {
        const window read = window_load(plane_at(view, windows[i], view->read)),
                     written = window_load(plane_at(view, windows[i], view->write));
        open[i] = for_kind(open_cells(view, windows[i]), kind);
        marked[i] = for_kind(by_rows(either(read, written)), kind);
        before[i] = reached[i] = of_colour(for_kind(by_rows(read), kind), kind.colour);
    }
#pragma GCC unroll 8
    for (unsigned step = 0; step < coloured; step++)
        EACH_VISIT (i, count) {
            reached[i] = grown(before[i] = reached[i], open[i], open[i], kind, step, false);
            if (step % 2)
                store_middle(sets[i][step / 2], for_kind(without(reached[i], marked[i]), kind));
        }
#pragma GCC unroll 1
    for (unsigned step = 0; step < STRIDE_LEVELS - coloured; step++) {
        if (step < kind.levels)
            *reached = grown(*before = *reached, *open, *open, kind, step, false);
        store_middle(sets[0][step], without(*reached, *marked));
    }
    EACH_VISIT (i, count) {
        const window gained = in_middle(without(reached[i], marked[i]));
        mark_middle(view, kind, windows[i], gained, sets[i], records);
        last[i] = kind.levels ? of_colour(without(gained, before[i]), kind.colour)
                              : in_middle(reached[i]);
    }
    return count > 1 || window_any(*last) ? look_ahead(last, open, reached, count, kind) : 0;
}

#endif
