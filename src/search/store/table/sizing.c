#include "search/store/table/sizing.h"

#include "search/store/table/state.h"

/* A table no larger than this is used from the start. */
enum { SMALL_TABLE_BYTES = 8 << 20 };

uint64_t table_bytes(const numbering *numbering, unsigned ranks, bool on_disk) {
    const uint64_t blocks = blocks_a_rank(numbering, ranks),
                   pages = least_of(blocks * BLOCK_PAGES, numbering->pages);
    uint64_t bytes = pages * (sizeof(page_status) + 3 * sizeof(bool));
    bytes +=
        2 * (on_disk ? blocks * sizeof(page_block) : pages * numbering->rows * sizeof(page_row));
    /* Seeding, restoring and reading the last level take up to two blocks. Segments take more. */
    bytes += on_disk || ranks > 1
                 ? segments_least_bytes(numbering, ranks)
                 : 2 * sizeof(page_row) * block_pages(numbering, 0) * numbering->rows;
    return bytes + bytes / 16 + (64 << 10); /* large blocks are rounded up */
}

/* A key costs about as much as one row does in a whole search. */
static double cost_in_keys(const numbering *numbering) {
    return (double)numbering->pages * (numbering->rows + ROWS_A_LINK);
}

static double states_so_far(const numbering *numbering, const level_loop *loop) {
    return (double)most_of(loop->result->states, numbering->start_count);
}

bool table_is_in_reach(const numbering *numbering, const level_loop *loop) {
    const double enough = 2 * cost_in_keys(numbering);
    double states = states_so_far(numbering, loop);
    for (uint64_t left = least_of(levels_left(loop), 64); left > 0 && states < enough; left--)
        states *= numbering->steps;
    return states >= enough;
}

bool table_is_better(const numbering *numbering, const level_loop *loop, bool on_disk) {
    const bool small = table_bytes(numbering, 1, false) <= SMALL_TABLE_BYTES;
    if (loop->run->options.stress && small) return loop->proved >= 2;
    /* Nobody knows how much of the table is reachable, so wait until the next level could hold a
     * key for every eight rows. */
    const bool early =
        states_so_far(numbering, loop) * numbering->steps < cost_in_keys(numbering) / 8;
    return (!early || (small && !on_disk)) && table_is_in_reach(numbering, loop);
}
