/* From cells kept apart by level to counts, distances and paths. */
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

/* The cells of a block that a stride reached, and the three bits of each one's level within it. */
typedef struct level_bits {
    block ones, twos, fours, reached;
} level_bits;

INLINE level_bits level_bits_of(const block *sets, colour colour) {
    const loose_block *in = (const loose_block *)sets;
    level_bits bits;
    loose_block *out = (loose_block *)&bits;
    if (colour == BOTH_COLOURS) {
        out[0] = in[0] ^ in[1] ^ in[2] ^ in[3] ^ in[4] ^ in[5] ^ in[6] ^ in[7];
        out[1] = in[1] ^ in[3] ^ in[5] ^ in[7];
        out[2] = in[3] ^ in[7];
        out[3] = in[7];
    } else {
        const uint64_t black = -(uint64_t)colour; /* the other colour's levels are the odd ones */
        out[0] = (loose_block){black, black, ~black, ~black};
        out[1] = in[0] ^ in[1] ^ in[2] ^ in[3];
        out[2] = in[1] ^ in[3];
        out[3] = in[3];
    }
    return bits;
}

/* `corner` is the index of the block's first cell. In the margin it wraps below zero, and the
 * offset of any real cell wraps it back. */
INLINE void write_cells(distance_field field, size_t cols, size_t corner, const level_bits *bits,
                        uint64_t first_level) {
    for (unsigned word = 0; word < BLOCK_WORDS; word++)
        for (uint64_t cells = bits->reached.words[word]; cells; cells &= cells - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(cells);
            const breadth_cell at = cell_of_bit(word, bit);
            distances_set(field, corner + at.row * cols + at.col,
                          first_level + (bits->ones.words[word] >> bit & 1) +
                              2 * (bits->twos.words[word] >> bit & 1) +
                              4 * (bits->fours.words[word] >> bit & 1));
        }
}

#ifdef KERNEL_PORTABLE
/* SSE2 cannot shift each element by its own amount, which the other kernels' rows depend on. */
#define write_rows write_cells
#else
/* Bit k is set if the k-th byte of the words has cells. */
INLINE unsigned occupied_bytes(uint64_t words) {
    const uint64_t low = 0x7f7f7f7f7f7f7f7f;
    return (unsigned)(((((words & low) + low) | words) & ~low) * 0x0002040810204081 >> 56);
}

/* The same as write_cells() for a block that lies inside the grid, sixteen cells at a time. */
INLINE void write_rows(distance_field field, size_t cols, size_t corner, const level_bits *bits,
                       uint64_t first_level) {
    /* For each byte of the block: that byte of all four planes. */
    union {
        uint32_t of[BLOCK_WORDS][BLOCK_SIDE / 2];
        uint32_t all[sizeof(block)];
    } planes;
    const uint8_t *bytes = (const uint8_t *)bits;
    for (size_t i = 0; i < sizeof(block); i++)
        planes.all[i] = bytes[i] | (uint32_t)bytes[i + sizeof(block)] << 8 |
                        (uint32_t)bytes[i + 2 * sizeof(block)] << 16 |
                        (uint32_t)bytes[i + 3 * sizeof(block)] << 24;
    const uint64_t *reached = bits->reached.words;
    for (unsigned rows =
             occupied_bytes(reached[0] | reached[2]) | occupied_bytes(reached[1] | reached[3]) << 8;
         rows; rows &= rows - 1) {
        const unsigned pair = (unsigned)__builtin_ctz(rows) % 8,
                       odd = (unsigned)__builtin_ctz(rows) / 8;
        const uint64_t even_then_odd_columns = planes.of[block_word(odd, 0)][pair] |
                                               (uint64_t)planes.of[block_word(odd, 1)][pair] << 32;
        write_row((char *)field.values + (corner + (2 * pair + odd) * cols) * field.bytes_each,
                  field.bytes_each, even_then_odd_columns, first_level);
    }
}
#endif

/* In the margin this wraps below zero. */
INLINE size_t corner_of(place at, size_t cols) {
    return (place_row(at) * BLOCK_SIDE - MARGIN) * cols + place_col(at) * BLOCK_SIDE - MARGIN;
}

/* A block's rows lie far apart, and stores that miss the cache are served nearly one at a time. */
enum { BLOCKS_AHEAD = 3 };

INLINE void prefetch_rows(distance_field field, size_t cols, place at, const block *reached) {
    const uint64_t pairs =
        reached->words[0] | reached->words[1] | reached->words[2] | reached->words[3];
    if (!pairs || !place_row(at) || !place_col(at)) return;
    const char *corner = (const char *)field.values + corner_of(at, cols) * field.bytes_each;
    const size_t pitch = cols * field.bytes_each,
                 end = BLOCK_SIDE - (size_t)__builtin_clzll(pairs) / 8 * 2;
    for (size_t row = (size_t)__builtin_ctzll(pairs) / 8 * 2; row < end; row++) {
        __builtin_prefetch(corner + row * pitch, 1, 2);
        __builtin_prefetch(corner + row * pitch + BLOCK_SIDE * field.bytes_each - 1, 1, 2);
    }
}

INLINE void write_distances_as(const stride *stride, block_list sets, distance_field field) {
    const size_t cols = stride->grid->cols, depth = level_set_count(stride->colour);
    for (size_t i = 0; i < sets.count; i++) {
        if (i + BLOCKS_AHEAD < sets.count)
            prefetch_rows(field, cols, sets.places[i + BLOCKS_AHEAD],
                          &sets.blocks[(i + BLOCKS_AHEAD + 1) * depth - 1]);
        const level_bits bits = level_bits_of(sets.blocks + i * depth, stride->colour);
        const size_t corner = corner_of(sets.places[i], cols), col = place_col(sets.places[i]);
        if (col > 0 && col * BLOCK_SIDE + MARGIN <= cols)
            write_rows(field, cols, corner, &bits, stride->first_level);
        else
            write_cells(field, cols, corner, &bits, stride->first_level);
    }
}

static void write_distances(const stride *stride, const block_list *level_sets,
                            distance_field field) {
    if (field.bytes_each == sizeof(int16_t))
        write_distances_as(stride, *level_sets, (distance_field){field.values, sizeof(int16_t)});
    else if (field.bytes_each == sizeof(int32_t))
        write_distances_as(stride, *level_sets, (distance_field){field.values, sizeof(int32_t)});
    else
        write_distances_as(stride, *level_sets, (distance_field){field.values, sizeof(int64_t)});
}

#endif
