#include "io/maze/border.h"

static bool comes_before(breadth_cell a, breadth_cell b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

static bool is_corner(breadth_rectangle box, breadth_cell at) {
    return (at.row == box.first.row || at.row == box.last.row) &&
           (at.col == box.first.col || at.col == box.last.col);
}

static breadth_cell step_clockwise(breadth_rectangle box, breadth_cell at) {
    if (at.row == box.first.row && at.col < box.last.col) return (breadth_cell){at.row, at.col + 1};
    if (at.col == box.last.col && at.row < box.last.row) return (breadth_cell){at.row + 1, at.col};
    if (at.col > box.first.col) return (breadth_cell){at.row, at.col - 1};
    return (breadth_cell){at.row - 1, at.col};
}

border border_walk(loader *load, breadth_rectangle box, bool gaps_are_open) {
    const uint64_t height = box.last.row - box.first.row + 1,
                   width = box.last.col - box.first.col + 1;
    /* A single row or column is all edge, and is walked once from end to end. */
    const bool is_line = height == 1 || width == 1;
    border edge = {.cells = is_line ? height * width : 2 * (height + width) - 4};
    breadth_cell at = box.first;
    bool was_gap = false;
    for (uint64_t i = 0; i < edge.cells && input_poll(load->in, 1); i++) {
        bool is_gap = breadth_grid_is_open(load->grid, at) == gaps_are_open;
        edge.gap_count += is_gap && !was_gap;
        if (is_gap) {
            breadth_cell *first = &edge.gaps[edge.gap_count > 1];
            if (!was_gap || comes_before(at, *first)) *first = at;
            edge.has_corner_gap |= is_line || is_corner(box, at);
            edge.gap_cells++;
        }
        was_gap = is_gap;
        at = step_clockwise(box, at);
    }
    if (edge.gap_count == 2 && comes_before(edge.gaps[1], edge.gaps[0])) {
        breadth_cell earlier = edge.gaps[1];
        edge.gaps[1] = edge.gaps[0];
        edge.gaps[0] = earlier;
    }
    return edge;
}

bool border_find_walls(loader *load, breadth_rectangle *box, uint64_t *count) {
    *box = (breadth_rectangle){{UINT64_MAX, UINT64_MAX}, {0, 0}};
    *count = 0;
    for (uint64_t row = 0; row < load->rows; row++) {
        if (!loader_get_row(load, row)) return false;
        for (uint64_t col = 0; col < load->cols; col += 64) {
            uint64_t walls = ~load->row.words[col / 64] & low_mask(least_of(load->cols - col, 64));
            if (!walls) continue;
            *count += (unsigned)__builtin_popcountll(walls);
            box->first.row = least_of(box->first.row, row);
            box->first.col = least_of(box->first.col, col + (unsigned)__builtin_ctzll(walls));
            box->last.row = row;
            box->last.col = most_of(box->last.col, col + 63 - (unsigned)__builtin_clzll(walls));
        }
    }
    return true;
}

/* The bits of the word that starts at column `col` that are for columns before `end`. */
static uint64_t columns_before(uint64_t end, uint64_t col) {
    return end > col ? low_mask(least_of(end - col, 64)) : 0;
}

bool border_fill_margin(loader *load, breadth_rectangle box) {
    load->expected_rows = load->rows;
    for (uint64_t row = 0; row < breadth_grid_rows(load->grid); row++) {
        if (!loader_get_row(load, row)) return false;
        uint64_t end = row >= box.first.row && row <= box.last.row ? box.last.col + 1 : 0;
        for (uint64_t col = 0; col < load->cols; col += 64)
            load->row.words[col / 64] &=
                columns_before(end, col) & ~columns_before(box.first.col, col);
        if (!loader_add_row(load)) return false;
    }
    return loader_finish(load);
}
