/* The quick kind of visit. It floods the marked cells of a window's middle through the window for a
 * stride, with shifts and masks. The union over the frontier's windows is exactly the cells within
 * so many steps, though no one visit knows any cell's level. */
#ifndef BREADTH_GRID_KERNELS_ADVANCE_H
#define BREADTH_GRID_KERNELS_ADVANCE_H

#include "grid/engine/worker.h"

/* Where a stride's windows are. These are locals, which no store can alias. */
typedef struct stride_view {
    block_view open, marks;
    place corner;              /* of the marks */
    size_t read, write, other; /* the planes, in words; with two, the other is the one read */
} stride_view;

INLINE window open_cells(const stride_view *view, place at) {
    block_view open = view_from(AXES, view->open, at);
    open.across = WORDS_A_BLOCK;
    return by_rows(window_load(open));
}

INLINE block_view plane_at(const stride_view *view, place at, size_t plane) {
    block_view marks = view_from(AXES, view->marks, at - view->corner);
    marks.words += plane;
    return marks;
}

/* The cells that are marked in the planes that this stride does not write. */
INLINE window marked_earlier(const stride_view *view, place at) {
    const window read = window_load(plane_at(view, at, view->read));
    if (__builtin_expect(view->other == view->read, true)) return read;
    return either(read, window_load(plane_at(view, at, view->other)));
}

/* Counts bits by carry-save addition, so that only one board of a window's is counted in full. */
enum { TALLY_DIGITS = AXES == 3 ? 3 : 1 };

typedef struct tally {
    board digits[TALLY_DIGITS]; /* of a binary count for each bit */
    board carried;              /* a count for each word */
} tally;

INLINE void tally_add(tally *tally, window w) {
#pragma GCC unroll 3
    for (unsigned digit = 0; digit < TALLY_DIGITS; digit++)
#pragma GCC unroll 4
        for (size_t i = 0; i < (size_t)WINDOW_BOARDS / 2 >> digit; i++) {
            const board old = tally->digits[digit], a = w.of[2 * i], b = w.of[2 * i + 1];
            tally->digits[digit] = board_xor(old, board_xor(a, b));
            w.of[i] = board_two_of(old, a, b);
        }
    tally->carried = board_add_words(tally->carried, board_word_counts(w.of[0]));
}

INLINE uint64_t tally_total(tally tally) {
    board counts = tally.carried;
#pragma GCC unroll 3
    for (unsigned digit = TALLY_DIGITS; digit > 0; digit--)
        counts = board_add_words(board_add_words(counts, counts),
                                 board_word_counts(tally.digits[digit - 1]));
    return board_sum_of_words(counts);
}

/* Where the visits of a stride put what the worker keeps. Either may be NULL. */
typedef struct visit_records {
    uint64_t *gained, *log;
    uint64_t level; /* of the frontier */
    tally tally;
} visit_records;

INLINE window take_seeds(const stride_view *view, stride_kind kind, place at,
                         visit_records *records) {
    const window read = window_load(plane_at(view, at, view->read));
    if (records->log) {
        records->log[LOGGED_WINDOW] = at;
        records->log[LOGGED_LEVEL] = records->level;
        store_folded_middle(records->log + LOGGED_SEEDS, read);
        records->log += LOGGED_SEEDS + WORDS_A_BLOCK;
    }
    return of_colour(in_middle(for_kind(by_rows(read), kind)), kind.colour);
}

/* Marks what a visit has reached, and gives the quarters with cells of the last level that no other
 * has marked. No atomics are needed, as windows that overlap are never visited at once. */
INLINE uint64_t mark_reached(const stride_view *view, stride_kind kind, place at, window reached,
                             window last, visit_records *records) {
    const block_view plane = plane_at(view, at, view->write);
    const window written = window_load(plane), marked = either(written, marked_earlier(view, at));
    const window gained = without(as_stored(for_kind(reached, kind)), marked);
    window_store(plane, either(written, gained));
    tally_add(&records->tally, gained);
    if (records->gained) {
        window_store_packed(records->gained, gained);
        records->gained += WORDS_A_WINDOW;
    }
    return occupied_quarters(without(last, for_kind(by_rows(marked), kind)));
}

/* Levels of one colour are unrolled, as each has its own shifts. */
INLINE unsigned coloured_levels(stride_kind kind) {
    return kind.colour == BOTH_COLOURS ? 0 : STRIDE_LEVELS;
}

/* Makes `count` visits side by side. */
INLINE uint64_t advance_windows(const stride_view *view, stride_kind kind, const place *windows,
                                unsigned count, visit_records *records) {
    window open[VISITS_AT_ONCE], at[VISITS_AT_ONCE], before[VISITS_AT_ONCE];
    const unsigned coloured = coloured_levels(kind), uncoloured = coloured ? 0 : kind.levels;
    EACH_VISIT (i, count) {
        open[i] = for_kind(open_cells(view, windows[i]), kind);
        before[i] = at[i] = take_seeds(view, kind, windows[i], records);
    }
#pragma GCC unroll 8
    for (unsigned step = 0; step < coloured; step++)
        EACH_VISIT (i, count) at[i] = grown(before[i] = at[i], open[i], open[i], kind, step, true);
#pragma GCC unroll 1
    for (unsigned step = 1; step < uncoloured; step++)
        *at = grown(*at, *open, *open, kind, 0, true);
    if (uncoloured) *at = grown(*before = *at, *open, *open, kind, 0, true);
    uint64_t quarters = 0;
    EACH_VISIT (i, count)
        quarters |= mark_reached(view, kind, windows[i], at[i],
                                 of_colour(without(at[i], before[i]), kind.colour), records)
                    << QUARTER_BITS * i;
    return quarters;
}

#endif
