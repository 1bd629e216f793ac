#include "grid/end_cells.h"

typedef struct end_collector {
    run *run;
    end_cells *ends;
} end_collector;

static void note_ends(end_cells *ends, uint64_t row, size_t word, uint64_t cells) {
    const uint64_t black = UINT64_C(0x5555555555555555) << row % 2;
    const breadth_cell first = {row, 64 * word + (uint64_t)__builtin_ctzll(cells)};
    const uint64_t last_col = 64 * word + 63 - (uint64_t)__builtin_clzll(cells);
    if (!ends->colours) ends->bounds.first = ends->bounds.last = ends->first = first;
    ends->several |=
        first.row != ends->first.row || first.col != ends->first.col || last_col != first.col;
    ends->colours |= (cells & black ? 1U << BLACK : 0) | (cells & ~black ? 1U << WHITE : 0);
    const breadth_rectangle old = ends->bounds;
    ends->bounds =
        (breadth_rectangle){{least_of(old.first.row, row), least_of(old.first.col, first.col)},
                            {most_of(old.last.row, row), most_of(old.last.col, last_col)}};
}

static bool collect_ends(void *context, uint64_t row, size_t word, uint64_t cells) {
    const end_collector *into = context;
    note_ends(into->ends, row, word, cells);
    for (size_t col = 64 * word; cells; col += BLOCK_SIDE, cells >>= BLOCK_SIDE) {
        const uint16_t inside = (uint16_t)cells;
        if (!inside) continue;
        /* A patch has its halves the other way round. */
        block patch = {0};
        blocks_set_row(&patch, 1, (row + MARGIN) % BLOCK_SIDE,
                       (uint16_t)(inside << MARGIN | inside >> MARGIN));
        if (!block_map_merge(into->run, &into->ends->patches,
                             patch_holding((breadth_cell){row, col}), &patch, 1))
            return false;
    }
    return true;
}

bool end_cells_gather(run *run, const breadth_grid *grid, query_ends given, end_cells *ends) {
    block_map_clear(&ends->patches);
    *ends = (end_cells){.patches = ends->patches};
    return ends_visit(run, grid, given, collect_ends, &(end_collector){run, ends});
}
