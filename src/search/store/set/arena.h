/* Memory that is taken piece by piece, never moves, and is freed all at once. */
#ifndef BREADTH_SEARCH_STORE_SET_ARENA_H
#define BREADTH_SEARCH_STORE_SET_ARENA_H

#include "core/memory.h"

enum { ARENA_ALIGNMENT = 16 }; /* of each block's first piece */

typedef struct arena {
    struct arena_block *newest;
    char *next;
    size_t left;  /* in the newest block */
    size_t bytes; /* of all blocks */
} arena;

bool arena_add_block(run *run, arena *arena, size_t least_bytes);

/* Makes sure that `next` points to so many free bytes. */
static inline bool arena_reserve(run *run, arena *arena, size_t bytes) {
    return arena->left >= bytes || arena_add_block(run, arena, bytes);
}

/* Takes bytes that were reserved: a multiple of 8. */
static inline void *arena_take(arena *arena, size_t bytes) {
    assert(bytes % 8 == 0 && bytes <= arena->left);
    arena->left -= bytes;
    arena->next += bytes;
    return arena->next - bytes;
}

void arena_free(run *run, arena *arena);

#endif
