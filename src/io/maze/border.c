#include "io/maze/border.h"

#include "io/bits.h"

enum { SIDES = 4 };

/* Top, left, right, bottom: each a box one cell thick. */
static box side_of(box whole, unsigned which) {
    breadth_cell top_right = {whole.first.row, whole.last.col};
    breadth_cell bottom_left = {whole.last.row, whole.first.col};
    const box sides[SIDES] = {{whole.first, top_right},
                              {whole.first, bottom_left},
                              {top_right, whole.last},
                              {bottom_left, whole.last}};
    return sides[which];
}

static bool same_cell(breadth_cell a, breadth_cell b) { return a.row == b.row && a.col == b.col; }

/* Counts a side's gaps, stopping at two, and gives the extent of the first. */
static unsigned count_gaps(const breadth_grid *grid, box side, box *gap) {
    unsigned gaps = 0;
    bool across = side.first.row == side.last.row, was_open = false;
    for (breadth_cell at = side.first; box_holds(side, at); across ? at.col++ : at.row++) {
        bool open = breadth_grid_is_open(grid, at);
        if (open && !was_open && ++gaps == 2) break;
        if (open && !was_open) gap->first = at;
        if (open) gap->last = at;
        was_open = open;
    }
    return gaps;
}

bool border_is_open(const breadth_grid *grid, box whole) {
    for (unsigned which = 0; which < SIDES; which++) {
        box side = side_of(whole, which), gap = {0};
        if (count_gaps(grid, side, &gap) != 1 || !same_cell(gap.first, side.first) ||
            !same_cell(gap.last, side.last))
            return false;
    }
    return true;
}

bool border_find_gaps(const breadth_grid *grid, box whole, breadth_cell gaps[2]) {
    if (box_is_empty(whole)) return false;
    box found[SIDES] = {0};
    unsigned count = 0;
    for (unsigned which = 0; which < SIDES; which++) {
        unsigned on_side = count_gaps(grid, side_of(whole, which), &found[count]);
        if (on_side > 1) return false;
        count += on_side;
    }
    /* One opening at a corner shows on two sides, but is not two ends. */
    if (count != 2 || box_holds(found[0], found[1].first) || box_holds(found[0], found[1].last))
        return false;
    breadth_cell a = found[0].first, b = found[1].first;
    bool in_order = a.row != b.row ? a.row < b.row : a.col < b.col;
    gaps[0] = in_order ? a : b;
    gaps[1] = in_order ? b : a;
    return true;
}

bool border_find_walls(run *run, const breadth_grid *grid, box *walls) {
    uint64_t cols = breadth_grid_cols(grid);
    uint64_t *bits = memory_alloc(run, words_for(cols), sizeof *bits);
    *walls = (box){{UINT64_MAX, UINT64_MAX}, {0, 0}};
    for (uint64_t row = 0; bits && row < breadth_grid_rows(grid); row++) {
        if (row % 256 == 0 && !run_poll(run)) break;
        breadth_grid_get_row(grid, row, bits);
        for (uint64_t col = 0; col < cols; col += 64) {
            uint64_t closed = ~bits[col / 64] & low_bits(least_of(cols - col, 64));
            if (!closed) continue;
            uint64_t last = col + 63 - (unsigned)__builtin_clzll(closed);
            walls->first.row = least_of(walls->first.row, row);
            walls->first.col = least_of(walls->first.col, col + (unsigned)__builtin_ctzll(closed));
            walls->last = (breadth_cell){row, last > walls->last.col ? last : walls->last.col};
        }
    }
    memory_free(run, bits);
    return run_ok(run);
}
