/* The generators' vector code, compiled once for each instruction set. */
#ifndef BREADTH_GRID_GENERATE_KERNEL_H
#define BREADTH_GRID_GENERATE_KERNEL_H

#include "grid/generate/boruvka.h"
#include "grid/generate/piece.h"

enum { MOST_VECTOR_WORDS = 8, DICE_A_ROLL = 256 };

typedef struct generator_kernel {
    /* Keeps each set bit with the given odds. Word i uses the draws from 32 * (first + i) on. There
     * must be room to round the count up to MOST_VECTOR_WORDS. */
    void (*keep_with_odds)(uint64_t key, uint64_t first, uint64_t odds, uint64_t *words,
                           size_t count);

    /* The top bits of 64 draws. */
    uint64_t (*toss_coins)(uint64_t key, uint64_t first);

    /* random_below(draw, 6) of each draw. */
    void (*roll_dice)(uint64_t key, uint64_t first, uint8_t dice[DICE_A_ROLL]);

    /* Opens most of a tile's part of the minimum spanning tree, and makes a graph of the rest. */
    bool (*contract_tile)(const maze_plan *maze, uint64_t key, const piece *tile, graph *graph);
} generator_kernel;

extern const generator_kernel generator_kernel_portable, generator_kernel_avx2,
    generator_kernel_avx512;

#endif
