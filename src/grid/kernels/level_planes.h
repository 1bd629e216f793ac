/* From level sets to distances. A stride reaches few cells in each row of a window's middle, and
 * the rows of a field lie far apart. So the middle's levels are collected over many strides, as a
 * block for each bit of them, and its rows are written once. */
#ifndef BREADTH_GRID_KERNELS_LEVEL_PLANES_H
#define BREADTH_GRID_KERNELS_LEVEL_PLANES_H

#include "grid/engine/worker.h"

#if defined KERNEL_AVX2 || defined KERNEL_AVX512
#include "grid/kernels/boards/vector_avx2.h"
#else
#include "grid/kernels/boards/vector_portable.h"
#endif

enum {
    BITS_WITHIN_STRIDE = AXES == 3 ? 2 : 3,
    CELLS_A_ROW = AXES == 3 ? 8 : 16,
    WORDS_OF_ROWS = AXES == 3 ? 8 : 2
};

/* A block as a vector, in memory of any type and alignment. */
typedef uint64_t loose_block __attribute__((vector_size(8 * WORDS_A_BLOCK), aligned(1), may_alias));

/* The sets are nested, so bit b of a cell's level is the parity of its absences from every 2^b-th.
 */
INLINE void add_level_sets(uint64_t *plane_words, const uint64_t *set_words, colour frontier,
                           unsigned stride_bits) {
    loose_block *planes = (loose_block *)plane_words;
    const loose_block *sets = (const loose_block *)set_words;
    const unsigned skipped = frontier != BOTH_COLOURS, count = STRIDE_LEVELS >> skipped;
    const loose_block reached = sets[count - 1];
    if (skipped) {
        loose_block even_levels;
#pragma GCC unroll 8
        for (unsigned word = 0; word < WORDS_A_BLOCK; word++)
            even_levels[word] = colour_bits(frontier, word);
        planes[0] |= even_levels & reached;
    }
#pragma GCC unroll 3
    for (unsigned bit = skipped; bit < BITS_WITHIN_STRIDE; bit++) {
        const unsigned every = 1U << (bit - skipped);
        loose_block parity = {0};
#pragma GCC unroll 8
        for (unsigned set = every - 1; set < count; set += every) parity ^= sets[set];
        planes[bit] |= parity;
    }
#pragma GCC unroll 8
    for (unsigned bit = BITS_WITHIN_STRIDE; bit < LEVEL_PLANES; bit++)
        planes[bit] |= reached & -(uint64_t)(stride_bits >> (bit - BITS_WITHIN_STRIDE) & 1);
}

/* Takes 32 bytes of each plane. In each half, vector i gets a level for each bit of bytes 2 i and
 * 2 i + 1. */
INLINE void transpose_planes(const uint64_t *planes, vector levels[LEVEL_PLANES]) {
    typedef uint64_t words __attribute__((vector_size(32), aligned(1), may_alias));
    words bits[LEVEL_PLANES];
    for (size_t i = 0; i < LEVEL_PLANES; i++)
        bits[i] = *(const words *)(planes + i * WORDS_A_BLOCK);
#pragma GCC unroll 3
    for (unsigned gap = 4; gap > 0; gap /= 2)
#pragma GCC unroll 8
        for (unsigned i = 0; i < LEVEL_PLANES; i++) {
            if (i & gap) continue;
            const words differing =
                (bits[i] >> gap ^ bits[i + gap]) & UINT64_MAX / ((UINT64_C(1) << gap) + 1);
            bits[i + gap] ^= differing;
            bits[i] ^= differing << gap;
        }
    /* Vector j now has bit j of each byte. Three perfect shuffles put the bits in order. */
    vector old[LEVEL_PLANES];
    for (unsigned i = 0; i < LEVEL_PLANES; i++) levels[i] = vector_load(&bits[i]);
#pragma GCC unroll 3
    for (unsigned round = 0; round < 3; round++) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < LEVEL_PLANES; i++) old[i] = levels[i];
#pragma GCC unroll 8
        for (unsigned i = 0; i < LEVEL_PLANES; i++)
            levels[i] = i % 2 ? second_words_zipped(old[i / 2], old[i / 2 + 4])
                              : first_words_zipped(old[i / 2], old[i / 2 + 4]);
    }
}

/* A byte for each cell of a block, with the rows in the order that transposing leaves them, and
 * some to spare for write_levels() to read. */
typedef uint8_t level_bytes[64 * WORDS_A_BLOCK + 32];

INLINE void spell_out_levels(const uint64_t *planes, level_bytes bytes) {
    vector levels[LEVEL_PLANES];
    for (size_t half = 0; AXES == 3 && half < 2; half++) {
        transpose_planes(planes + 4 * half, levels);
        for (size_t i = 0; i < LEVEL_PLANES; i++)
            vector_store(bytes + 256 * half + 32 * i, levels[i]);
    }
    if (AXES == 3) return;
    transpose_planes(planes, levels);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        const size_t odd = i / 2, pair = i % 2;
        const vector upper = levels[4 * odd + pair], lower = levels[4 * odd + pair + 2];
        const vector black = first_halves(upper, lower), white = second_halves(upper, lower);
        const vector left = odd ? white : black, right = odd ? black : white;
        vector_store(bytes + 64 * i, first_words_zipped(left, right));
        vector_store(bytes + 64 * i + 32, second_words_zipped(left, right));
    }
}

/* Rows are numbered as their bytes are in a block. */
INLINE const uint8_t *levels_in_row(const level_bytes bytes, size_t row) {
    const size_t word = row / 8, byte = row % 8;
    if (AXES == 3)
        return bytes + word / 4 * 256 + (word % 2 * 4 + byte / 2) * 32 + word / 2 % 2 * 16 +
               byte % 2 * 8;
    return bytes + word * 128 + byte % 4 * 32 + byte / 4 * 16;
}

INLINE size_t row_offset(size_t row, point size) {
    return (AXES == 3 ? row / 8 * size.row + row % 8 : row % 8 * 2 + row / 8) * size.col;
}

INLINE uint64_t rows_reached(const uint64_t *planes) {
    const uint64_t low = 0x7f7f7f7f7f7f7f7f;
    loose_block any = {0};
    for (unsigned bit = BITS_WITHIN_STRIDE; bit < LEVEL_PLANES; bit++)
        any |= ((const loose_block *)planes)[bit];
    uint64_t rows = 0;
    for (unsigned i = 0; i < WORDS_OF_ROWS; i++) {
        const uint64_t word = any[i] | any[(i + WORDS_OF_ROWS) % WORDS_A_BLOCK];
        rows |= ((((word & low) + low) | word) & ~low) * 0x0002040810204081 >> 56 << 8 * i;
    }
    return rows;
}

/* Some entries of the map, in the order that they are written. */
typedef struct write_queue {
    size_t count;
    struct queued_middle {
        const uint64_t *planes;
        uint64_t rows;
        size_t corner;
        bool whole; /* or else the grid ends within its rows */
    } middles[64];
} write_queue;

/* Stores that miss the cache are served nearly one at a time. */
INLINE void prefetch_rows(const struct queued_middle *middle, point size, distance_field field) {
    for (uint64_t rows = middle->whole ? middle->rows : 0; rows; rows &= rows - 1) {
        const size_t cell = middle->corner + row_offset((size_t)__builtin_ctzll(rows), size);
        const char *first = (const char *)field.values + cell * field.bytes_each;
        __builtin_prefetch(first, 1, 2);
        __builtin_prefetch(first + CELLS_A_ROW * field.bytes_each - 1, 1, 2);
    }
}

INLINE void write_queued_as(const write_queue *queue, point size, uint64_t base,
                            distance_field field) {
    enum { AHEAD = AXES == 3 ? 1 : 2 };
    const struct queued_middle *own = queue->middles, *end = own + queue->count;
    for (; own < end; own++) {
        if (end - own > AHEAD) prefetch_rows(own + AHEAD, size, field);
        level_bytes bytes;
        spell_out_levels(own->planes, bytes);
        const struct queued_middle middle = *own;
        for (uint64_t rows = middle.rows; rows; rows &= rows - 1) {
            const size_t row = (size_t)__builtin_ctzll(rows),
                         first = middle.corner + row_offset(row, size);
            const uint8_t *levels = levels_in_row(bytes, row);
            if (middle.whole)
                write_levels((char *)field.values + first * field.bytes_each, field.bytes_each,
                             CELLS_A_ROW, levels, base);
            for (size_t col = 0; !middle.whole && col < CELLS_A_ROW; col++)
                if (levels[col]) distances_set(field, first + col, base + levels[col]);
        }
    }
}

static void write_queued(write_queue *queue, point size, uint64_t base, distance_field field) {
    if (field.bytes_each == sizeof(int16_t))
        write_queued_as(queue, size, base, (distance_field){field.values, sizeof(int16_t)});
    else if (field.bytes_each == sizeof(int32_t))
        write_queued_as(queue, size, base, (distance_field){field.values, sizeof(int32_t)});
    else
        write_queued_as(queue, size, base, (distance_field){field.values, sizeof(int64_t)});
    queue->count = 0;
}

/* Middles that lie side by side share pages and cache lines, so they are written in turn. */
static void write_distances(const place_map *level_planes, point size, uint64_t base,
                            distance_field field) {
    enum { WORDS = LEVEL_PLANES * WORDS_A_BLOCK };
    write_queue queue;
    queue.count = 0;
    for (size_t i = 0; i < level_planes->places.count; i++) {
        place at = level_planes->places.words[i];
        if (place_map_find(level_planes, at - 1, WORDS)) continue;
        for (const uint64_t *planes = level_planes->values.words + i * WORDS; planes;
             planes = place_map_find(level_planes, ++at, WORDS)) {
            const box middle = window_middle(AXES, at);
            queue.middles[queue.count++] =
                (struct queued_middle){planes, rows_reached(planes),
                                       point_index(middle.first, size), middle.last.col < size.col};
            if (queue.count == sizeof queue.middles / sizeof *queue.middles)
                write_queued(&queue, size, base, field);
        }
    }
    write_queued(&queue, size, base, field);
}

#endif
