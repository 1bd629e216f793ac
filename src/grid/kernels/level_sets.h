/* From cells kept apart by level to counts and paths. */
#ifndef BREADTH_GRID_KERNELS_LEVEL_SETS_H
#define BREADTH_GRID_KERNELS_LEVEL_SETS_H

#include "grid/kernels/window.h"

static void spread(const breadth_grid *grid, breadth_moves moves, place at, const block *seeds,
                   window_levels *levels) {
    const window open = window_of(blocks_load(grid->blocks + grid_index(grid, at), 1, grid->pitch));
    window reached = window_of(blocks_load(seeds, 1, 2));
    for (unsigned level = 0; level < STRIDE_LEVELS; level++) {
        if (level > 0) reached = grown(reached, open, open, moves);
        blocks_store(levels->within[level], blocks_of(reached));
    }
}

static uint64_t count(const block *blocks, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        for (unsigned word = 0; word < BLOCK_WORDS; word++) sum += cells_in(blocks[i].words[word]);
    return sum;
}

static void tally(const block_list *level_sets, colour colour, uint64_t within[STRIDE_LEVELS]) {
    if (colour == BOTH_COLOURS) {
        for (size_t i = 0; i < level_sets->count; i++)
            for (unsigned level = 0; level < STRIDE_LEVELS; level++)
                within[level] += count(&level_sets->blocks[i * STRIDE_LEVELS + level], 1);
        return;
    }
    /* Set k holds the frontier's colour within 2 k levels, and the other within 2 k + 1. */
    uint64_t sums[STRIDE_LEVELS] = {0};
    const uint64_t *words = level_sets->count ? level_sets->blocks->words : NULL;
    for (size_t i = 0; i < level_sets->count; i++)
        for (unsigned half = 0; half < STRIDE_LEVELS; half++, words += 2)
            sums[half] += cells_in(words[0]) + cells_in(words[1]);
    for (unsigned level = 0; level < STRIDE_LEVELS; level++)
        within[level] += sums[level ^ colour] + (level ? sums[(level - 1) ^ colour] : 0);
}

#endif
