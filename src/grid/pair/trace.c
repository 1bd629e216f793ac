#include "grid/pair/trace.h"

#include "core/cpu.h"
#include "core/team.h"

enum { STRIDES_A_POLL = 1 << 14 };

bool trace_crossings(const flood *flood, place window, const uint64_t *middle, crossings *found) {
    const unsigned axes = flood->marks.axes, words = block_words(axes);
    uint64_t shared[MOST_BLOCK_WORDS], met = 0;
    marks_in_middle(&flood->marks, window, shared);
    for (unsigned i = 0; i < words; i++) met |= shared[i] &= middle[i];
    for (unsigned part = 0; met && found && part < window_blocks(axes); part++) {
        uint64_t cells[MOST_BLOCK_WORDS], any = 0;
        for (unsigned i = 0; i < words; i++)
            any |= cells[i] = shared[i] & middle_bits(axes, part, i);
        if (!any || !place_map_reserve(flood->setup.run, &found->blocks, 1, words)) continue;
        const box own = {place_point(axes, window), place_point(axes, window)};
        found->windows = found->blocks.places.count ? box_around(found->windows, own) : own;
        uint64_t *entry = place_map_entry(&found->blocks, window_part(axes, window, part), words);
        for (unsigned i = 0; i < words; i++) entry[i] |= cells[i];
    }
    return met != 0;
}

typedef struct arrival {
    uint64_t level, length, index;
    point cell;
} arrival;

static bool is_better(arrival a, arrival b) {
    if (a.level != b.level) return a.level < b.level;
    return a.length != b.length ? a.length < b.length : a.index < b.index;
}

/* By straight and diagonal lines. 17 / 12 and 21 / 12 are near the roots of 2 and 3. */
static uint64_t octile_length(point from, box to) {
    const point gap = gap_between((box){from, from}, to);
    const uint64_t most = most_of(gap.layer, most_of(gap.row, gap.col)),
                   least = least_of(gap.layer, least_of(gap.row, gap.col));
    return 12 * most + 5 * (gap.layer + gap.row + gap.col - most - least) + 4 * least;
}

typedef struct arrivals {
    const flood_setup *setup;
    const box *ends;
    arrival best;
} arrivals;

static void try_cells(arrivals *all, place at, unsigned word, uint64_t cells, uint64_t level) {
    const unsigned axes = all->setup->grid->axes;
    for (; cells; cells &= cells - 1) {
        const point inner = cell_of_bit(axes, word, (unsigned)__builtin_ctzll(cells));
        const point cell = point_minus(point_plus(window_middle(axes, at).first, inner),
                                       with_margin(axes, (point){0}));
        const arrival found = {
            level, octile_length(cell, all->ends[0]) + octile_length(cell, all->ends[1]),
            point_index(cell, all->setup->grid->size), cell};
        if (is_better(found, all->best)) all->best = found;
    }
}

static void spread_logged(const flood_setup *setup, const uint64_t *entry, window_levels *levels) {
    const unsigned axes = setup->grid->axes;
    uint64_t seeds[MOST_WINDOW_WORDS], *next = seeds;
    for (unsigned part = 0; part < window_blocks(axes); part++)
        for (unsigned i = 0; i < block_words(axes); i++)
            *next++ = entry[LOGGED_SEEDS + i] & middle_bits(axes, part, i);
    const block_view view = view_of_window(axes, seeds);
    levels->steps = stride_levels(axes);
    setup->kernel->spread(setup->grid, setup->moves, entry[LOGGED_WINDOW], &view, levels);
}

/* Any walk from a logged visit bounds a level from above, and the true one is among those walks. */
static void try_visit(arrivals *all, const uint64_t *entry, const place_map *targets) {
    const unsigned axes = all->setup->grid->axes, words = block_words(axes);
    const uint64_t level = entry[LOGGED_LEVEL];
    window_levels levels;
    levels.steps = 0;
    for (unsigned part = 0; part < window_blocks(axes); part++) {
        const place at = window_part(axes, entry[LOGGED_WINDOW], part);
        const uint64_t *wanted = place_map_find(targets, at, words);
        if (!wanted) continue;
        if (!levels.steps) spread_logged(all->setup, entry, &levels);
        uint64_t any = 0;
        for (unsigned i = 0; i < words; i++)
            any |= levels.words[levels.steps * window_words(axes) + part * words + i] & wanted[i];
        for (unsigned steps = 0; any && steps <= levels.steps && level + steps <= all->best.level;
             steps++)
            for (unsigned i = 0; i < words; i++)
                try_cells(all, at, i,
                          levels.words[steps * window_words(axes) + part * words + i] & wanted[i],
                          level + steps);
    }
}

uint64_t trace_first_reached(const flood *flood, const crossings *targets, const box ends[2],
                             point *cell) {
    const unsigned axes = flood->marks.axes;
    arrivals all = {&flood->setup, ends, {.level = UINT64_MAX}};
    for (int later = 0; later < 2; later++)
        for (size_t i = 0; i < flood->worker_count; i++) {
            const word_list log = flood->workers[i].logs[later];
            for (size_t k = 0; k < log.count; k += LOGGED_SEEDS + block_words(axes)) {
                const point at = place_point(axes, log.words[k + LOGGED_WINDOW]);
                if (log.words[k + LOGGED_LEVEL] <= all.best.level &&
                    point_within(gap_between((box){at, at}, targets->windows), (point){2, 2, 2}))
                    try_visit(&all, log.words + k, &targets->blocks);
            }
        }
    *cell = all.best.cell;
    return all.best.level;
}

/* Every other cell of a flat window's row or column: those an even distance from the one given. */
INLINE unsigned alternate_cells(block_view view, point cell, bool along_row) {
    const uint64_t *first = view_block(FLAT, view,
                                       window_holding(FLAT, along_row ? (point){0, cell.row, 0}
                                                                      : (point){0, 0, cell.col})) +
                            word_holding(FLAT, cell);
    if (along_row) {
        const unsigned shift = bit_holding(FLAT, (point){0, cell.row, 0});
        return (unsigned)((*first >> shift & UINT8_MAX) | (first[view.across] >> shift & UINT8_MAX)
                                                              << 8);
    }
    const uint64_t column = 0x0101010101010101, gathering = 0x0102040810204080;
    const unsigned shift = bit_holding(FLAT, (point){0, 0, cell.col});
    return (unsigned)((*first >> shift & column) * gathering >> 56 |
                      (first[view.down] >> shift & column) * gathering >> 56 << 8);
}

/* Whether a whole stride of straight steps crosses open cells to a marked one, as it does along a
 * corridor. Cells count from the corner of a flat window. */
INLINE bool leads_straight_to(block_view marked, block_view open, point from, unsigned move) {
    if (move >= STRAIGHT_MOVES || !view_has(FLAT, marked, point_ahead(from, move, MARGIN)))
        return false;
    const bool along_row = move >= MOVE_RIGHT;
    const point first = move % 2 ? point_ahead(from, move, MARGIN) : from,
                second = point_after(first, move & ~1U);
    const unsigned all = (1U << MARGIN / 2) - 1;
    return (alternate_cells(open, first, along_row) >> (along_row ? first.col : first.row) / 2 &
            alternate_cells(open, second, along_row) >> (along_row ? second.col : second.row) / 2 &
            all) == all;
}

/* A legal move into a set that the cell is known to border: straight on, else any straight one,
 * else the first diagonal one. `inner` is the cell, counted from the window's corner. */
INLINE unsigned move_into(unsigned axes, const flood_setup *setup, block_view set, point cell,
                          point inner, unsigned last_move) {
    if (last_move < STRAIGHT_MOVES && view_has(axes, set, point_after(inner, last_move)))
        return last_move;
    unsigned straight = 0;
#pragma GCC unroll 6
    for (unsigned move = 0; move < 2 * axes; move++)
        straight |= (unsigned)view_has(axes, set, point_after(inner, move)) << move;
    if (straight) return (unsigned)__builtin_ctz(straight);
    for (uint32_t rest = moves_allowed(axes, setup->moves) >> STRAIGHT_MOVES << STRAIGHT_MOVES;;
         rest &= rest - 1) {
        assert(rest);
        const unsigned move = (unsigned)__builtin_ctz(rest);
        if (view_has(axes, set, point_after(inner, move)) &&
            grid_allows(setup->grid, setup->moves, cell, move))
            return move;
    }
}

/* From a cell that is n levels into stride k, the only cells within n steps that are marked in the
 * plane of stride k - 1 are on that stride's last level. So spreading that plane through the cell's
 * window shows which neighbour is a level nearer, for each of the next n steps. */
INLINE point trace_back_as(unsigned axes, const flood *flood, point cell, uint64_t level,
                           walk *walk, unsigned member) {
    const flood_setup *setup = &flood->setup;
    unsigned move = 0;
    for (uint64_t step = 0; step < level;) {
        const uint64_t stride_before = (level - step - 1) / stride_levels(axes);
        if ((stride_before + 1) % STRIDES_A_POLL == 0 && !team_poll(setup->run, member)) break;
        const place at = place_of(axes, window_holding(axes, cell));
        const block_view plane = marks_plane(&flood->marks, at, stride_before);
        const uint64_t side = block_side(axes);
        point inner =
            with_margin(axes, (point){cell.layer % side, cell.row % side, cell.col % side});
        uint64_t left = level - step - stride_before * stride_levels(axes);
        if (axes == FLAT && left == MARGIN &&
            leads_straight_to(plane, view_from(axes, setup->grid->open, at), inner, move)) {
            cell = point_ahead(cell, move, left); /* as the spread would find */
            if (walk) walk_set_eight(walk, step, move);
            step += left;
            continue;
        }
        window_levels levels;
        levels.steps = left - 1;
        setup->kernel->spread(setup->grid, setup->moves, at, &plane, &levels);
        for (; left--; step++) {
            move = move_into(axes, setup,
                             view_of_window(axes, levels.words + left * window_words(axes)), cell,
                             inner, move);
            cell = point_after(cell, move);
            inner = point_after(inner, move);
            if (walk) walk_set(walk, step, move);
        }
    }
    return cell;
}

point trace_back(const flood *flood, point cell, uint64_t level, walk *walk, unsigned member) {
    return flood->marks.axes == 3 ? trace_back_as(3, flood, cell, level, walk, member)
                                  : trace_back_as(FLAT, flood, cell, level, walk, member);
}
