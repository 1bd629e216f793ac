#include "search/store/set/arena.h"

enum {
    LEAST_BLOCK = 2 << 10,
    LEAST_TO_TRIM = 256 << 10,
    HUGE_PAGE = 2 << 20,
    LARGE_ARENA = 8 << 20
};

typedef struct arena_block {
    _Alignas(ARENA_ALIGNMENT) struct arena_block *older;
} arena_block;

/* Blocks double, and then stay a small share of the whole. Clearing a huge page holds up a worker's
 * whole team for a millisecond, so only a large arena takes them. */
bool arena_add_block(run *run, arena *arena, size_t least_bytes) {
    size_t bytes = arena->bytes < LARGE_ARENA
                       ? least_of(most_of(arena->bytes, LEAST_BLOCK), HUGE_PAGE / 2)
                       : (arena->bytes / 64 / HUGE_PAGE + 1) * HUGE_PAGE;
    /* Near the limit, a large block would fail a search that needs only a part of it. */
    if (bytes >= LEAST_TO_TRIM) bytes = least_of(bytes, most_of(memory_room(run) / 4, LEAST_BLOCK));
    /* The allocator's header takes a cache line. */
    bytes = most_of(bytes - CACHE_LINE, sizeof(arena_block) + least_bytes);
    arena_block *block = memory_alloc(run, 1, bytes);
    if (!block) return false;
    block->older = arena->newest;
    *arena =
        (struct arena){block, (char *)(block + 1), bytes - sizeof *block, arena->bytes + bytes};
    return true;
}

void arena_free(run *run, arena *arena) {
    for (arena_block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        memory_free(run, block);
    }
    *arena = (struct arena){0};
}
