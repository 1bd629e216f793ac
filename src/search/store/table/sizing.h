/* What a table takes, and when it is worth it. */
#ifndef BREADTH_SEARCH_STORE_TABLE_SIZING_H
#define BREADTH_SEARCH_STORE_TABLE_SIZING_H

#include "core/levels.h"
#include "search/store/table/plane.h"

/* The blocks that each rank has, but for the last ranks, which may have fewer or none. */
static inline uint64_t blocks_a_rank(const numbering *numbering, unsigned ranks) {
    return divide_up(divide_up(numbering->pages, BLOCK_PAGES), ranks);
}

/* The memory that each rank needs, with its planes in memory or on disk. */
uint64_t table_bytes(const numbering *numbering, unsigned ranks, bool on_disk);
/* Whether max_steps lets the search grow until keys would cost more than a table. */
bool table_is_in_reach(const numbering *numbering, const level_loop *loop);
/* Whether the rest of this exploration is better done in a table than in a set of keys. */
bool table_is_better(const numbering *numbering, const level_loop *loop, bool on_disk);

#endif
