#include "grid/query.h"

#include "core/result.h"

#include <inttypes.h>

enum { WORDS_A_POLL = 1 << 16 };

#define CELL "%" PRIu64 ",%" PRIu64
#define RECTANGLE "%" PRIu64 "-%" PRIu64 ",%" PRIu64 "-%" PRIu64
#define OUTSIDE                                                                                    \
    " is outside the grid of %" PRIu64 " rows and %" PRIu64                                        \
    " columns (a cell is ROW,COL, counted from 0)"

static bool is_inside(const breadth_grid *grid, breadth_cell cell) {
    return cell.row < grid->rows && cell.col < grid->cols;
}

static bool check_region(run *run, const breadth_grid *grid, const char *role,
                         breadth_region region) {
    for (size_t i = 0; i < region.rectangle_count; i++) {
        const breadth_cell first = region.rectangles[i].first, last = region.rectangles[i].last;
        if (first.row > last.row || first.col > last.col)
            return run_fail(run, BREADTH_INVALID,
                            "the %s " RECTANGLE " has a range that runs backwards", role, first.row,
                            last.row, first.col, last.col);
        if (!is_inside(grid, last))
            return run_fail(run, BREADTH_INVALID, "part of the %s " RECTANGLE OUTSIDE, role,
                            first.row, last.row, first.col, last.col, grid->rows, grid->cols);
    }
    return !region.mask || (region.mask->rows == grid->rows && region.mask->cols == grid->cols) ||
           run_fail(run, BREADTH_INVALID, "the mask of %ss does not have the grid's shape", role);
}

static bool check_ends(run *run, const breadth_grid *grid, query_ends ends) {
    if ((ends.count && !ends.cells) || (ends.region.rectangle_count && !ends.region.rectangles))
        return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    for (size_t i = 0; i < ends.count; i++)
        if (!is_inside(grid, ends.cells[i]))
            return run_fail(run, BREADTH_INVALID, "the %s " CELL OUTSIDE, ends.role,
                            ends.cells[i].row, ends.cells[i].col, grid->rows, grid->cols);
    return check_region(run, grid, ends.role, ends.region);
}

static bool check_distances(run *run, const breadth_grid_query *query) {
    const size_t bytes = query->distance_bytes;
    if (bytes != 2 && bytes != 4 && bytes != 8 && (bytes || query->distances))
        return run_fail(run, BREADTH_INVALID, "distance_bytes must be 2, 4 or 8");
    return !bytes || (uintptr_t)query->distances % bytes == 0 ||
           run_fail(run, BREADTH_INVALID, "the room for the distances is not aligned");
}

bool grid_accept_query(run *run, const breadth_grid *grid, const breadth_grid_query *given,
                       breadth_grid_query *query) {
    if (!run_require(run, grid && given)) return false;
    *query = *given;
    if (!ends_given(query_starts(query)))
        return run_fail(run, BREADTH_INVALID, "a search needs a start");
    if ((unsigned)query->moves > BREADTH_MOVES_DIAGONAL_CUT)
        return run_fail(run, BREADTH_INVALID, "unknown moves");
    return result_check_wants(run, query->want) && check_distances(run, query) &&
           check_ends(run, grid, query_starts(query)) && check_ends(run, grid, query_goals(query));
}

static bool visit_listed(run *run, const breadth_grid *grid, query_ends ends, ends_visitor *visit,
                         void *context) {
    size_t walled = 0;
    breadth_cell first = {0};
    for (size_t i = 0; i < ends.count; i++) {
        const breadth_cell cell = ends.cells[i];
        if (!breadth_grid_is_open(grid, cell))
            first = walled++ ? first : cell;
        else if (!visit(context, cell.row, cell.col / 64, UINT64_C(1) << cell.col % 64))
            return false;
    }
    if (walled == 1)
        run_warn(run, "the %s " CELL " is on a wall", ends.role, first.row, first.col);
    else if (walled)
        run_warn(run, "%zu %ss are on a wall, the first at " CELL, walled, ends.role, first.row,
                 first.col);
    return true;
}

static bool visit_rectangle(run *run, const breadth_grid *grid, breadth_rectangle area,
                            const breadth_grid *mask, ends_visitor *visit, void *context) {
    const size_t first = area.first.col / 64, last = area.last.col / 64;
    for (uint64_t row = area.first.row, words = 0; row <= area.last.row; row++)
        for (size_t word = first; word <= last; word++) {
            uint64_t cells = mask ? grid_word(mask, row, word) : UINT64_MAX;
            if (word == first) cells &= UINT64_MAX << area.first.col % 64;
            if (word == last) cells &= UINT64_MAX >> (63 - area.last.col % 64);
            if (cells) cells &= grid_word(grid, row, word);
            if ((cells && !visit(context, row, word, cells)) ||
                !run_poll_every(run, words++, WORDS_A_POLL))
                return false;
        }
    return true;
}

bool ends_visit(run *run, const breadth_grid *grid, query_ends ends, ends_visitor *visit,
                void *context) {
    const breadth_rectangle whole = {{0, 0}, {grid->rows - 1, grid->cols - 1}};
    if (!visit_listed(run, grid, ends, visit, context)) return false;
    for (size_t i = 0; i < ends.region.rectangle_count; i++)
        if (!visit_rectangle(run, grid, ends.region.rectangles[i], NULL, visit, context))
            return false;
    return !ends.region.mask || visit_rectangle(run, grid, whole, ends.region.mask, visit, context);
}
