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
    place_map *planes;    /* optional */
    unsigned stride_bits; /* the stride's number in them */
} level_records;

INLINE uint64_t look_ahead(window last, window open, window reached, stride_kind kind) {
    const window allowed = without(open, without(reached, last));
    window ahead = last;
    const unsigned coloured = coloured_levels(kind);
#pragma GCC unroll 8
    for (unsigned step = 0; step < coloured; step++)
        ahead = grown(ahead, open, allowed, kind, step, true);
#pragma GCC unroll 1
    for (unsigned step = 0; step < STRIDE_LEVELS - coloured; step++)
        ahead = grown(ahead, open, allowed, kind, step, true);
    return occupied_quarters(without(ahead, last));
}

INLINE uint64_t measure_window(const stride_view *view, stride_kind kind, place at,
                               level_records *records) {
    const block_view plane = plane_at(view, at, view->write);
    const window read = window_load(plane_at(view, at, view->read)), written = window_load(plane);
    const window open = for_kind(open_cells(view, at), kind);
    const window marked = for_kind(by_rows(either(read, written)), kind);
    window reached = of_colour(for_kind(by_rows(read), kind), kind.colour), before = reached;
    level_sets sets;
    const unsigned coloured = coloured_levels(kind);
#pragma GCC unroll 8
    for (unsigned step = 0; step < coloured; step++) {
        reached = grown(before = reached, open, open, kind, step, false);
        if (step % 2) store_middle(sets[step / 2], for_kind(without(reached, marked), kind));
    }
#pragma GCC unroll 1
    for (unsigned step = 0; step < STRIDE_LEVELS - coloured; step++) {
        if (step < kind.levels) reached = grown(before = reached, open, open, kind, step, false);
        store_middle(sets[step], without(reached, marked));
    }
    const window gained = in_middle(without(reached, marked));
    window_store(plane, either(written, as_stored(for_kind(gained, kind))));
    count_level_sets(sets, kind.colour, records->within);
    if (records->planes)
        add_level_sets(place_map_entry(records->planes, at, LEVEL_PLANES * WORDS_A_BLOCK), *sets,
                       kind.colour, records->stride_bits);
    const window last =
        kind.levels ? of_colour(without(gained, before), kind.colour) : in_middle(reached);
    return window_any(last) ? look_ahead(last, open, reached, kind) : 0;
}

#endif
