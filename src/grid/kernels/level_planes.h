/* From level sets to distances. A stride reaches few cells in each row of a block, and the rows of
 * a distance field lie far apart. So a block's levels are collected over many strides, and its rows
 * are written once. */
#ifndef BREADTH_GRID_KERNELS_LEVEL_PLANES_H
#define BREADTH_GRID_KERNELS_LEVEL_PLANES_H

#include "grid/kernel.h"

#if defined KERNEL_AVX2 || defined KERNEL_AVX512
#include "grid/kernels/vector_avx2.h"
#else
#include "grid/kernels/vector_portable.h"
#endif

enum { BITS_WITHIN_STRIDE = 3 };

/* The sets are nested, so bit b of a cell's level is the parity of its absences from every 2^b-th.
 */
INLINE void add_level_sets(loose_block *planes, const loose_block *sets, colour colour,
                           const loose_block *number_bits) {
    const loose_block reached = sets[level_set_count(colour) - 1];
    if (colour == BOTH_COLOURS) {
        planes[0] |= sets[0] ^ sets[1] ^ sets[2] ^ sets[3] ^ sets[4] ^ sets[5] ^ sets[6] ^ reached;
        planes[1] |= sets[1] ^ sets[3] ^ sets[5] ^ reached;
        planes[2] |= sets[3] ^ reached;
    } else {
        const uint64_t black = -(uint64_t)colour; /* the other colour's levels are the odd ones */
        planes[0] |= (loose_block){black, black, ~black, ~black} & reached;
        planes[1] |= sets[0] ^ sets[1] ^ sets[2] ^ reached;
        planes[2] |= sets[1] ^ reached;
    }
    for (unsigned bit = BITS_WITHIN_STRIDE; bit < LEVEL_PLANES; bit++)
        planes[bit] |= number_bits[bit] & reached;
}

static void collect_levels(const stride *stride, const block_list *level_sets, uint64_t base_level,
                           block_map *planes) {
    const block_list sets = *level_sets;
    if (!block_map_reserve(stride->run, planes, sets.count, LEVEL_PLANES)) return;
    const uint64_t first = stride->first_level - base_level;
    assert(first % STRIDE_LEVELS == 0 && first > 0 && first >> LEVEL_PLANES == 0);
    loose_block number_bits[LEVEL_PLANES];
    for (unsigned bit = 0; bit < LEVEL_PLANES; bit++)
        number_bits[bit] = (loose_block){0} - (first >> bit & 1);
    const colour colour = stride->colour;
    block_map map = *planes;
    for (size_t i = 0; i < sets.count; i++)
        add_level_sets((loose_block *)block_map_entry(&map, sets.places[i], LEVEL_PLANES),
                       (const loose_block *)sets.blocks + i * level_set_count(colour), colour,
                       number_bits);
    planes->list.count = map.list.count;
}

/* A byte for each cell of a block, with the rows in the order that transposing leaves them. */
typedef struct level_bytes {
    uint8_t of[2][4][2][BLOCK_SIDE];
    uint8_t spare[BLOCK_SIDE]; /* for write_levels() to read */
} level_bytes;

INLINE const uint8_t *levels_in_row(const level_bytes *levels, size_t row) {
    return levels->of[row % 2][row / 2 % 4][row / 8];
}

INLINE void transpose_planes(const block *planes, level_bytes *levels) {
    /* First each 8 x 8 bits, after which vector j has the cells of columns 2 j and 2 j + 1. */
    loose_block bits[LEVEL_PLANES];
    for (unsigned i = 0; i < LEVEL_PLANES; i++) bits[i] = *(const loose_block *)&planes[i];
#pragma GCC unroll 3
    for (unsigned gap = 4; gap > 0; gap /= 2)
#pragma GCC unroll 8
        for (unsigned i = 0; i < LEVEL_PLANES; i++) {
            if (i & gap) continue;
            const loose_block differing =
                (bits[i] >> gap ^ bits[i + gap]) & UINT64_MAX / ((UINT64_C(1) << gap) + 1);
            bits[i + gap] ^= differing;
            bits[i] ^= differing << gap;
        }
    /* Three perfect shuffles then give each vector two rows, with a colour in each half. */
    vector rows[LEVEL_PLANES], old[LEVEL_PLANES];
    for (unsigned i = 0; i < LEVEL_PLANES; i++) rows[i] = vector_load(&bits[i]);
#pragma GCC unroll 3
    for (unsigned round = 0; round < 3; round++) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < LEVEL_PLANES; i++) old[i] = rows[i];
#pragma GCC unroll 8
        for (unsigned i = 0; i < LEVEL_PLANES; i++)
            rows[i] = i % 2 ? second_words_zipped(old[i / 2], old[i / 2 + 4])
                            : first_words_zipped(old[i / 2], old[i / 2 + 4]);
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        const unsigned odd = i / 2, pair = i % 2;
        const vector upper = rows[4 * odd + pair], lower = rows[4 * odd + pair + 2];
        const vector black = first_halves(upper, lower), white = second_halves(upper, lower);
        const vector left = odd ? white : black, right = odd ? black : white;
        vector_store(levels->of[odd][2 * pair], first_words_zipped(left, right));
        vector_store(levels->of[odd][2 * pair + 1], second_words_zipped(left, right));
    }
}

/* In the margin this wraps below zero, and the offset of any real cell wraps it back. */
INLINE size_t corner_of(place at, size_t cols) {
    return (place_row(at) * BLOCK_SIDE - MARGIN) * cols + place_col(at) * BLOCK_SIDE - MARGIN;
}

/* The rows from the first pair that has any levels to the last. */
typedef struct row_range {
    size_t first, end;
} row_range;

INLINE row_range rows_reached(const block *planes, place at, size_t rows) {
    loose_block any = {0};
    for (unsigned bit = BITS_WITHIN_STRIDE; bit < LEVEL_PLANES; bit++)
        any |= *(const loose_block *)&planes[bit];
    const uint64_t pairs = any[0] | any[1] | any[2] | any[3];
    assert(pairs);
    return (row_range){(size_t)__builtin_ctzll(pairs) / 8 * 2,
                       least_of(BLOCK_SIDE - (size_t)__builtin_clzll(pairs) / 8 * 2,
                                rows + MARGIN - place_row(at) * BLOCK_SIDE)};
}

INLINE bool is_inside(place at, size_t cols) {
    return place_col(at) > 0 && place_col(at) * BLOCK_SIDE + MARGIN <= cols;
}

/* Stores that miss the cache are served nearly one at a time. */
INLINE void prefetch_rows(const breadth_grid *grid, distance_field field, place at,
                          const block *planes) {
    if (!is_inside(at, grid->cols)) return;
    const row_range rows = rows_reached(planes, at, grid->rows);
    const size_t corner = corner_of(at, grid->cols);
    for (size_t row = rows.first; row < rows.end; row++) {
        const char *first =
            (const char *)field.values + (corner + row * grid->cols) * field.bytes_each;
        __builtin_prefetch(first, 1, 2);
        __builtin_prefetch(first + BLOCK_SIDE * field.bytes_each - 1, 1, 2);
    }
}

/* Some entries of the map, in the order that they are written. */
typedef struct write_queue {
    size_t count;
    struct queued_block {
        place at;
        const block *planes;
    } blocks[64];
} write_queue;

INLINE void write_queued_as(const breadth_grid *grid, const write_queue *queue, uint64_t base_level,
                            distance_field field) {
    enum { BLOCKS_AHEAD = 2 };
    const size_t cols = grid->cols;
    const struct queued_block *own = queue->blocks, *end = own + queue->count;
    for (; own < end; own++) {
        if (end - own > BLOCKS_AHEAD)
            prefetch_rows(grid, field, own[BLOCKS_AHEAD].at, own[BLOCKS_AHEAD].planes);
        level_bytes levels;
        transpose_planes(own->planes, &levels);
        const place at = own->at;
        const row_range rows = rows_reached(own->planes, at, grid->rows);
        for (size_t row = rows.first; row < rows.end; row++) {
            const uint8_t *bytes = levels_in_row(&levels, row);
            const size_t first = corner_of(at, cols) + row * cols;
            if (is_inside(at, cols))
                write_levels((char *)field.values + first * field.bytes_each, field.bytes_each,
                             bytes, base_level);
            for (size_t col = 0; !is_inside(at, cols) && col < BLOCK_SIDE; col++)
                if (bytes[col]) distances_set(field, first + col, base_level + bytes[col]);
        }
    }
}

static void write_queued(const breadth_grid *grid, write_queue *queue, uint64_t base_level,
                         distance_field field) {
    if (field.bytes_each == sizeof(int16_t))
        write_queued_as(grid, queue, base_level, (distance_field){field.values, sizeof(int16_t)});
    else if (field.bytes_each == sizeof(int32_t))
        write_queued_as(grid, queue, base_level, (distance_field){field.values, sizeof(int32_t)});
    else
        write_queued_as(grid, queue, base_level, (distance_field){field.values, sizeof(int64_t)});
    queue->count = 0;
}

/* Blocks that lie side by side share pages and cache lines, so they are written in turn. */
static void write_distances(const breadth_grid *grid, const block_map *level_planes,
                            uint64_t base_level, distance_field field) {
    write_queue queue;
    queue.count = 0;
    for (size_t i = 0; i < level_planes->list.count; i++) {
        place at = level_planes->list.places[i];
        if (block_map_find(level_planes, at - 1, LEVEL_PLANES)) continue;
        for (const block *planes = level_planes->list.blocks + i * LEVEL_PLANES; planes;
             planes = block_map_find(level_planes, ++at, LEVEL_PLANES)) {
            for (unsigned bit = 0; bit < LEVEL_PLANES; bit += 2) __builtin_prefetch(planes + bit);
            queue.blocks[queue.count++] = (struct queued_block){at, planes};
            if (queue.count == sizeof queue.blocks / sizeof *queue.blocks)
                write_queued(grid, &queue, base_level, field);
        }
    }
    write_queued(grid, &queue, base_level, field);
}

#endif
