/* The generators' vector code, compiled once for each instruction set. */
#ifndef BREADTH_GRID_GENERATE_KERNEL_H
#define BREADTH_GRID_GENERATE_KERNEL_H

#include "grid/generate/graph.h"
#include "grid/generate/outlines.h"
#include "grid/generate/piece.h"

enum { DICE_A_ROLL = 256 };

typedef struct generator_kernel {
    /* Keeps each set bit with the given odds. Word i uses the draws from 32 * (first + i) on. There
     * must be room to round the count up to MOST_VECTOR_WORDS. */
    void (*keep_with_odds)(uint64_t key, uint64_t first, uint64_t odds, uint64_t *words,
                           size_t count);

    /* Fills words with the top bits of so many draws. Bits past those do not matter. */
    void (*toss_coins)(uint64_t key, uint64_t first, uint64_t *words, size_t count);

    /* random_below(draw, 6) of each draw. */
    void (*roll_dice)(uint64_t key, uint64_t first, uint8_t dice[DICE_A_ROLL]);

    /* In some words, makes the pending splices, which are `last`'s, and takes on those of `next`.
     */
    void (*splice_outlines)(outlines *outlines, half_row last, half_row next, size_t first_word,
                            size_t end_word);

    /* Opens most of a tile's part of the minimum spanning tree, and makes a graph of the rest. */
    bool (*contract_tile)(graph *graph, const piece *tile);

    /* Opens the walls that must be in the whole maze's tree. Those that only may be are left as the
     * graph's outer edges. */
    bool (*contract_graph)(graph *graph);
} generator_kernel;

extern const generator_kernel generator_kernel_portable, generator_kernel_avx2,
    generator_kernel_avx512;

#endif
