/* The flood's kernel, for the window that the including file has chosen. A stride visits each
 * window of the frontier, and then lists the neighbours that the visits have reached. */
#ifndef BREADTH_GRID_KERNELS_STRIDES_H
#define BREADTH_GRID_KERNELS_STRIDES_H

#include "grid/kernels/measure.h"

/* Which neighbours a visit reaches is unpredictable. So visits leave that as bits, and one loop
 * with no other branch lists the neighbours of as many as fit in a word. */
enum { BATCH = AXES == 3 ? 1 : 4 };

/* The two inner quarters of an axis are one neighbour. */
INLINE uint64_t neighbours_in(uint64_t quarters) {
    const uint64_t third_rows = 0x444444444444, third_layers = AXES == 3 ? 0x0f000f000f00 : 0;
    quarters = (quarters & ~third_rows) | (quarters & third_rows) >> 1;
    return (quarters & ~third_layers) | (quarters & third_layers) >> 4;
}

#define SIDE_OF(quarter) (((quarter) + 1) / 2)
#define NEIGHBOUR(bit)                                                                             \
    (AXES == 3 ? PLACE_AT(3, SIDE_OF((bit) / 4 % 4), SIDE_OF((bit) % 4), (bit) / 16) -             \
                     PLACE_AT(3, 1, 1, 1)                                                          \
               : PLACE_AT(2, 0, SIDE_OF((bit) % 4), (bit) % 12 / 4) - PLACE_AT(2, 0, 1, 1))
#define VISIT(bit) ((bit) / QUARTER_BITS)
#define FOUR(of, bit) of(bit), of((bit) + 1), of((bit) + 2), of((bit) + 3)
#define SIXTEEN(of, bit)                                                                           \
    FOUR(of, bit), FOUR(of, (bit) + 4), FOUR(of, (bit) + 8), FOUR(of, (bit) + 12)
#define EACH_BIT(of) SIXTEEN(of, 0), SIXTEEN(of, 16), SIXTEEN(of, 32)

static const place NEIGHBOUR_OF_BIT[] = {EACH_BIT(NEIGHBOUR)};
static const uint8_t VISIT_OF_BIT[] = {EACH_BIT(VISIT)};

INLINE bool list_neighbours(run *run, flood_worker *worker) {
    const window_filter filter = worker->listed;
    const place *windows = worker->frontier.words;
    const uint64_t *quarters = worker->quarters.words,
                   *end = quarters + divide_up(worker->frontier.count, BATCH);
    size_t count = 0;
    for (; quarters < end; quarters++, windows += BATCH) {
        if (!word_list_reserve(run, &worker->next, count + sizeof VISIT_OF_BIT)) return false;
        place *next = worker->next.words;
        for (uint64_t bits = neighbours_in(*quarters); bits; bits &= bits - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(bits);
            const place at = next[count] =
                windows[BATCH > 1 ? VISIT_OF_BIT[bit] : 0] + NEIGHBOUR_OF_BIT[bit];
            count += filter_admits(filter, at);
        }
    }
    worker->next.count = count;
    return true;
}

/* Also fetches the window, which will be visited soon. */
INLINE void take_window(const stride_view *view, const marks *marks, window_filter filter, place at,
                        const level_records *exact, bool fetch) {
    filter_forget(filter, at);
    marks_touch(AXES, marks, at);
    if (!fetch) return;
    const block_view open = view_from(AXES, view->open, at), planes = plane_at(view, at, 0);
#pragma GCC unroll 8
    for (unsigned part = 0; part < window_blocks(AXES); part++) {
        const point corner = {part / 4, part / 2 % 2, part % 2};
        __builtin_prefetch(view_block(AXES, open, corner));
        __builtin_prefetch(view_block(AXES, planes, corner) + view->write);
        if (AXES == 3) __builtin_prefetch(view_block(AXES, planes, corner) + view->read);
    }
    if (!exact || !exact->setup || !exact->setup->pending.planes) return;
    const size_t index = pending_index(AXES, marks, at);
    __builtin_prefetch(exact->setup->pending.first_strides + index, 1);
#pragma GCC unroll 8
    for (size_t word = 0; word < (size_t)LEVEL_PLANES * WORDS_A_BLOCK; word += BOARD_WORDS)
        __builtin_prefetch(
            exact->setup->pending.planes + index * LEVEL_PLANES * WORDS_A_BLOCK + word, 1);
}

INLINE uint64_t visit_windows(const stride_view *view, stride_kind kind, const place *windows,
                              unsigned count, visit_records *quick, level_records *exact) {
    return exact ? measure_windows(view, kind, windows, count, exact)
                 : advance_windows(view, kind, windows, count, quick);
}

/* Two exact visits to one window at once would both count its cells. */
INLINE bool can_interleave(stride_kind kind, const place *windows, unsigned count, bool exact) {
    bool repeats = false;
    EACH_VISIT (i, count) {
        EACH_VISIT (k, count) repeats |= k < i && windows[i] == windows[k];
    }
    return count <= VISITS_AT_ONCE && kind.colour != BOTH_COLOURS && !(exact && repeats);
}

INLINE uint64_t visit_batch(const stride_view *view, stride_kind kind, const place *windows,
                            unsigned count, visit_records *quick, level_records *exact) {
    if (count == 4 && can_interleave(kind, windows, 4, exact))
        return visit_windows(view, kind, windows, 4, quick, exact);
    uint64_t quarters = 0;
    unsigned i = 0;
#pragma GCC unroll 1
    for (; i + 2 <= count; i += 2) {
        if (!can_interleave(kind, windows + i, 2, exact)) break;
        quarters |= visit_windows(view, kind, windows + i, 2, quick, exact) << QUARTER_BITS * i;
    }
#pragma GCC unroll 1
    for (; i < count; i++)
        quarters |= visit_windows(view, kind, windows + i, 1, quick, exact) << QUARTER_BITS * i;
    return quarters;
}

INLINE void visit_frontier(const stride_view *view, const marks *marks, flood_worker *worker,
                           stride_kind kind, visit_records *quick, level_records *exact) {
    enum { AHEAD = AXES == 3 ? 4 : 2 * BATCH };
    const window_filter filter = worker->listed;
    const place *windows = worker->frontier.words;
    const size_t count = worker->frontier.count;
    uint64_t *quarters = worker->quarters.words;
    size_t taken = 0;
    for (; taken < least_of(count, AHEAD); taken++)
        take_window(view, marks, filter, windows[taken], exact, count > BATCH);
    for (size_t first = 0; first < count; first += BATCH) {
        for (; taken < least_of(count, first + BATCH + AHEAD); taken++)
            take_window(view, marks, filter, windows[taken], exact, true);
        *quarters++ = visit_batch(view, kind, windows + first,
                                  (unsigned)least_of(count - first, BATCH), quick, exact);
    }
    worker->visits += count;
}

INLINE stride_view view_of_stride(const flood_setup *setup, uint64_t number) {
    const marks *marks = setup->marks;
    const size_t planes = marks->planes, write = planes == 2 ? number % 2 : number % 3;
    const size_t read = (write ? write : planes) - 1, other = planes == 2 ? read : 3 - write - read;
    return (stride_view){setup->grid->open,    marks->view,           marks->corner,
                         read * WORDS_A_BLOCK, write * WORDS_A_BLOCK, other * WORDS_A_BLOCK};
}

INLINE void view_next_stride(stride_view *view) {
    const size_t read = view->read, write = view->write, other = view->other;
    view->read = write;
    view->write = other;
    view->other = other == read ? write : read;
}

/* Whether a window's middle shows a level beyond this stride's, before any visit. */
__attribute__((noinline)) static bool shows_more(stride_view view, breadth_moves moves, place at) {
    const window open = open_cells(&view, at), read = window_load(plane_at(&view, at, view.read));
    const window written = window_load(plane_at(&view, at, view.write));
    window reached = by_rows(read), before = reached;
#pragma GCC unroll 1
    for (unsigned step = 0; step <= STRIDE_LEVELS; step++)
        reached =
            grown(before = reached, open, open, (stride_kind){moves, BOTH_COLOURS, 0}, 0, false);
    return window_any(in_middle(without(without(reached, before), by_rows(written))));
}

/* Only the last stride's gains are needed, and a wide frontier's would crowd out the cache. A few
 * of its windows usually prove that there is more to come. */
INLINE bool may_be_last(const stride_view *view, breadth_moves moves, const word_list *frontier) {
    enum { WINDOWS_A_TRY = AXES == 3 ? 32 : 256 };
    for (size_t i = WINDOWS_A_TRY; i < frontier->count; i += WINDOWS_A_TRY)
        if (shows_more(*view, moves, frontier->words[i])) return false;
    return true;
}

INLINE void advance_as(const flood_setup *setup, flood_worker *worker, stride_range range,
                       stride_kind kind) {
    run *run = setup->run;
    const marks marks = *setup->marks;
    stride_view view = view_of_stride(setup, range.first);
    visit_records records = {0};
    for (uint64_t number = range.first; number < range.end && worker->frontier.count; number++) {
        if (!worker_has_room(setup, worker)) break;
        records.level = (number - 1) * STRIDE_LEVELS;
        records.gained = NULL;
        if (setup->keeps == KEEP_LOG) {
            if (!(records.log = worker_extend_log(setup, worker, number))) break;
        } else if (may_be_last(&view, kind.moves, &worker->frontier)) {
            if (!word_list_reserve(run, &worker->gained, worker->frontier.count * WORDS_A_WINDOW))
                break;
            records.gained = worker->gained.words;
        }
        visit_frontier(&view, &marks, worker, kind, &records, NULL);
        if (!list_neighbours(run, worker)) break;
        if (records.gained) worker_keep_gains(AXES, worker, number);
        word_list_swap(&worker->frontier, &worker->next);
        view_next_stride(&view);
    }
    worker->cells += tally_total(records.tally);
}

INLINE void measure_as(const flood_setup *setup, flood_worker *worker, stride_range range,
                       stride_kind kind) {
    run *run = setup->run;
    const marks marks = *setup->marks;
    stride_view view = view_of_stride(setup, range.first);
    const bool writes = setup->distances.values && kind.levels;
    for (uint64_t number = range.first; number < range.end && worker->frontier.count; number++) {
        if (!worker_has_room(setup, worker)) break;
        level_records records = {.setup = writes ? setup : NULL, worker, number};
        visit_frontier(&view, &marks, worker, kind, NULL, &records);
        if (!list_neighbours(run, worker)) break;
        const unsigned period = kind.colour == BOTH_COLOURS ? 1 : 2;
        uint64_t *counts = worker->counts.words + (number - setup->first_of_leg) * STRIDE_LEVELS;
        for (unsigned step = 0; step < kind.levels; step++)
            counts[step] +=
                records.within[step] - (step < period ? 0 : records.within[step - period]);
        word_list_swap(&worker->frontier, &worker->next);
        if (kind.levels) view_next_stride(&view);
    }
}

/* Each kind is a function of its own, so that one's set-up does not weigh on another. */
#define STRIDES_AS(name, moves, colour, levels)                                                    \
    __attribute__((noinline)) static void advance_##name(                                          \
        const flood_setup *setup, flood_worker *worker, stride_range range) {                      \
        advance_as(setup, worker, range, (stride_kind){moves, colour, levels});                    \
    }                                                                                              \
    __attribute__((noinline)) static void measure_##name(                                          \
        const flood_setup *setup, flood_worker *worker, stride_range range) {                      \
        measure_as(setup, worker, range, (stride_kind){moves, colour, levels});                    \
    }

STRIDES_AS(black, BREADTH_MOVES_STRAIGHT, BLACK, STRIDE_LEVELS)
STRIDES_AS(white, BREADTH_MOVES_STRAIGHT, WHITE, STRIDE_LEVELS)
STRIDES_AS(straight, BREADTH_MOVES_STRAIGHT, BOTH_COLOURS, range.levels)
STRIDES_AS(diagonal, BREADTH_MOVES_DIAGONAL, BOTH_COLOURS, range.levels)
STRIDES_AS(cutting, BREADTH_MOVES_DIAGONAL_CUT, BOTH_COLOURS, range.levels)

static void spread(const breadth_grid *grid, breadth_moves moves, place at, const block_view *seeds,
                   window_levels *levels) {
    const window open = open_cells(&(stride_view){.open = grid->open}, at);
    window reached = by_rows(window_load(*seeds));
    for (size_t step = 0;; step++) {
        window_store_packed(levels->words + step * WORDS_A_WINDOW, as_stored(reached));
        if (step == levels->steps) return;
        reached = grown(reached, open, open, (stride_kind){moves, BOTH_COLOURS, 0}, 0, false);
    }
}

#endif
