#include "grid/trace.h"

#include "core/team.h"
#include "grid/query.h"

enum { STRIDES_A_POLL = 1 << 14 };

typedef struct arrival {
    uint64_t level, length;
    breadth_cell cell;
} arrival;

static bool is_better(arrival a, arrival b) {
    if (a.level != b.level) return a.level < b.level;
    if (a.length != b.length) return a.length < b.length;
    return a.cell.row != b.cell.row ? a.cell.row < b.cell.row : a.cell.col < b.cell.col;
}

/* In the plane, by straight and diagonal lines. 17 / 12 is near the root of 2. */
static uint64_t octile_length(breadth_cell from, breadth_rectangle to) {
    const breadth_cell gap = gap_between((breadth_rectangle){from, from}, to);
    return 12 * most_of(gap.row, gap.col) + 5 * least_of(gap.row, gap.col);
}

static void try_cells(block cells, place at, uint64_t level, const breadth_rectangle ends[2],
                      arrival *best) {
    for (unsigned word = 0; word < BLOCK_WORDS; word++)
        for (uint64_t bits = cells.words[word]; bits; bits &= bits - 1) {
            const breadth_cell cell = cell_in_block(at, word, (unsigned)__builtin_ctzll(bits));
            const arrival found = {
                level, octile_length(cell, ends[0]) + octile_length(cell, ends[1]), cell};
            if (is_better(found, *best)) *best = found;
        }
}

/* Any walk from a logged patch bounds a level from above, and the true one is among those walks. */
static void try_patch(const flood_setup *setup, const struct logged_patch *patch,
                      const block_map *targets, const breadth_rectangle ends[2], arrival *best) {
    window_levels levels;
    bool spread = false;
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++) {
        const place at = window_part(patch->at, part);
        const block *wanted = block_map_find(targets, at, 1);
        if (!wanted) continue;
        if (!spread) {
            block seeds[WINDOW_BLOCKS];
            for (unsigned i = 0; i < WINDOW_BLOCKS; i++) seeds[i] = patch_part(patch->cells, i);
            setup->kernel->spread(setup->grid, setup->moves, patch->at, seeds, &levels);
        }
        spread = true;
        for (unsigned steps = 0; steps < STRIDE_LEVELS && patch->level + steps <= best->level;
             steps++)
            try_cells(block_and(levels.within[steps][part], *wanted), at, patch->level + steps,
                      ends, best);
    }
}

uint64_t trace_first_reached(const flood *flood, const block_map *targets,
                             const breadth_rectangle ends[2], breadth_cell *cell) {
    arrival best = {.level = UINT64_MAX};
    for (int later = 0; later < 2; later++)
        for (unsigned i = 0; i < flood->round.width; i++) {
            const patch_log *log = &flood->workers[i].logs[later];
            for (size_t k = 0; k < log->count; k++)
                if (log->patches[k].level <= best.level)
                    try_patch(&flood->setup, &log->patches[k], targets, ends, &best);
        }
    *cell = best.cell;
    return best.level;
}

/* Four blocks in any storage. */
typedef struct window_view {
    const block *first;
    size_t across, down;
} window_view;

/* The cell is counted from the window's corner. */
static inline bool view_has(window_view view, breadth_cell cell) {
    const block *holder =
        view.first + cell.row / BLOCK_SIDE * view.down + cell.col / BLOCK_SIDE * view.across;
    return holder->words[block_word(cell.row, cell.col)] >>
               (cell.row % BLOCK_SIDE / 2 * 8 + cell.col % BLOCK_SIDE / 2) &
           1;
}

static bool window_has(const block *window, breadth_cell cell) {
    return view_has((window_view){window, 1, 2}, cell);
}

static breadth_cell cell_ahead(breadth_cell cell, unsigned move, uint64_t steps) {
    return (breadth_cell){cell.row + steps * (uint64_t)MOVE_STEPS[move][0],
                          cell.col + steps * (uint64_t)MOVE_STEPS[move][1]};
}

/* Whether so many straight steps cross open cells to a marked one. */
static bool leads_straight_to(window_view marked, window_view open, breadth_cell from,
                              unsigned move, uint64_t steps) {
    if (move >= STRAIGHT_MOVES || !view_has(marked, cell_ahead(from, move, steps))) return false;
    bool clear = true;
    for (; steps > 1; steps--) clear &= view_has(open, from = cell_after(from, move));
    return clear;
}

static bool may_pass_corner(const flood_setup *setup, breadth_cell from, breadth_cell to) {
    return setup->moves == BREADTH_MOVES_DIAGONAL_CUT ||
           (breadth_grid_is_open(setup->grid, (breadth_cell){from.row, to.col}) &&
            breadth_grid_is_open(setup->grid, (breadth_cell){to.row, from.col}));
}

/* A legal move into a set that the cell is known to border: straight on, else any straight one,
 * else a diagonal one. `inner` is the cell, counted from the window's corner. */
static unsigned move_into(const flood_setup *setup, const block *window, breadth_cell cell,
                          breadth_cell inner, unsigned last_move) {
    if (last_move < STRAIGHT_MOVES && window_has(window, cell_after(inner, last_move)))
        return last_move;
    unsigned straight = 0;
    for (unsigned move = 0; move < STRAIGHT_MOVES; move++)
        straight |= (unsigned)window_has(window, cell_after(inner, move)) << move;
    if (straight) return (unsigned)__builtin_ctz(straight);
    unsigned move = STRAIGHT_MOVES;
    while (move < ALL_MOVES - 1 && !(window_has(window, cell_after(inner, move)) &&
                                     may_pass_corner(setup, cell, cell_after(cell, move))))
        move++;
    assert(window_has(window, cell_after(inner, move)));
    return move;
}

/* From a cell that is n levels into stride k, the only cells within n steps that are marked in the
 * plane of stride k - 1 are on that stride's last level. So spreading that plane through the cell's
 * window shows which neighbour is a level nearer, for each of the next n steps. */
breadth_cell trace_back(const flood *flood, breadth_cell cell, uint64_t level, walk *walk,
                        unsigned member) {
    const flood_setup *setup = &flood->setup;
    const breadth_grid *grid = setup->grid;
    unsigned move = 0;
    for (uint64_t step = 0; step < level;) {
        const uint64_t stride_before = (level - step - 1) / STRIDE_LEVELS;
        if ((stride_before + 1) % STRIDES_A_POLL == 0 && !team_poll(setup->run, member)) break;
        const place at = patch_holding(cell);
        const window_view plane = {marks_at(&flood->marks, at) + stride_before % PLANES_TO_TRACE,
                                   flood->marks.planes, flood->marks.row_blocks};
        const window_view open = {grid->blocks + grid_index(grid, at), 1, grid->pitch};
        breadth_cell inner = {cell.row % BLOCK_SIDE + MARGIN, cell.col % BLOCK_SIDE + MARGIN};
        uint64_t left = level - step - stride_before * STRIDE_LEVELS;
        if (leads_straight_to(plane, open, inner, move, left)) { /* as the spread would find */
            cell = cell_ahead(cell, move, left);
            for (; left--; step++)
                if (walk) walk_set(walk, step, move);
            continue;
        }
        const block marked[WINDOW_BLOCKS] = {plane.first[0], plane.first[plane.across],
                                             plane.first[plane.down],
                                             plane.first[plane.down + plane.across]};
        window_levels levels;
        setup->kernel->spread(grid, setup->moves, at, marked, &levels);
        for (; left--; step++) {
            move = move_into(setup, levels.within[left], cell, inner, move);
            cell = cell_after(cell, move);
            inner = cell_after(inner, move);
            if (walk) walk_set(walk, step, move);
        }
    }
    return cell;
}
