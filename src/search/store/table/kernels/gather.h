/* The kernel, written once. Its includer names it KERNEL, and defines
 *
 *     shuffle                                  a map of the columns, made ready for use
 *     shuffle_prepare(&shuffle, columns)
 *     shuffle_into(to, from, &shuffle)         ORs the permuted bits of one row into another */

static void gather(page_row *restrict to, const page_row *restrict from, unsigned row_count,
                   const page_map *rows, const page_map *columns) {
    if (!columns) {
        for (unsigned r = 0; r < row_count; r++) {
            to[r].words[0] |= from[rows->image[r]].words[0];
            to[r].words[1] |= from[rows->image[r]].words[1];
        }
        return;
    }
    shuffle shuffle;
    shuffle_prepare(&shuffle, columns);
    for (unsigned r = 0; r < row_count; r++) shuffle_into(&to[r], &from[rows->image[r]], &shuffle);
}

static unsigned count(const page_row *page, unsigned row_count) {
    int bits = 0;
    for (unsigned r = 0; r < row_count; r++)
        bits += __builtin_popcountll(page[r].words[0]) + __builtin_popcountll(page[r].words[1]);
    return (unsigned)bits;
}

const table_kernel KERNEL = {gather, count};
