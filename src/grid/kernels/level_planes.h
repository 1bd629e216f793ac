/* From level sets to the planes of engine/pending.h, and from those to distances. */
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

/* A middle's planes, as a visit is to add to them. */
typedef struct open_planes {
    loose_block *planes;
    uint64_t kept;   /* all bits, or none if the planes hold nothing yet */
    uint64_t number; /* of the stride, from 1 */
} open_planes;

INLINE loose_block *evicted_planes(const flood_setup *setup, flood_worker *worker, place window,
                                   uint64_t first_stride) {
    evicted_middles *evicted = worker->evicted;
    if (evicted->count == MOST_EVICTED) worker_write_evicted(setup, worker);
    uint64_t *planes = evicted->planes[evicted->count];
    evicted->middles[evicted->count++] = (pending_middle){window, first_stride, planes};
    return (loose_block *)planes;
}

INLINE open_planes planes_for(const flood_setup *setup, flood_worker *worker, place window,
                              uint64_t stride) {
    enum { MOST_STRIDES = (1 << LEVEL_PLANES) / STRIDE_LEVELS - 1 };
    if (!setup->pending.planes)
        return (open_planes){evicted_planes(setup, worker, window, stride), 0, 1};
    const size_t index = pending_index(AXES, setup->marks, window);
    loose_block *planes = (loose_block *)setup->pending.planes + index * LEVEL_PLANES;
    uint64_t first = setup->pending.first_strides[index], kept = -(uint64_t)(first != 0);
    if (((stride - first) & kept) >= MOST_STRIDES) {
        loose_block *copy = evicted_planes(setup, worker, window, first);
#pragma GCC unroll 8
        for (unsigned bit = 0; bit < LEVEL_PLANES; bit++) copy[bit] = planes[bit];
        kept = 0;
    }
    setup->pending.first_strides[index] = first = (first & kept) | (stride & ~kept);
    return (open_planes){planes, kept, stride + 1 - first};
}

/* The sets are nested, so bit b of a cell's level is the parity of its absences from every 2^b-th.
 */
INLINE void add_level_sets(open_planes to, const uint64_t *set_words, colour frontier) {
    const loose_block *sets = (const loose_block *)set_words;
    const unsigned skipped = frontier != BOTH_COLOURS, count = STRIDE_LEVELS >> skipped;
    const loose_block reached = sets[count - 1];
    if (skipped) {
        loose_block even_levels;
#pragma GCC unroll 8
        for (unsigned word = 0; word < WORDS_A_BLOCK; word++)
            even_levels[word] = colour_bits(frontier, word);
        to.planes[0] = (to.planes[0] & to.kept) | (even_levels & reached);
    }
#pragma GCC unroll 3
    for (unsigned bit = skipped; bit < BITS_WITHIN_STRIDE; bit++) {
        const unsigned every = 1U << (bit - skipped);
        loose_block parity = {0};
#pragma GCC unroll 8
        for (unsigned set = every - 1; set < count; set += every) parity ^= sets[set];
        to.planes[bit] = (to.planes[bit] & to.kept) | parity;
    }
#pragma GCC unroll 8
    for (unsigned bit = BITS_WITHIN_STRIDE; bit < LEVEL_PLANES; bit++)
        to.planes[bit] =
            (to.planes[bit] & to.kept) | (reached & -(to.number >> (bit - BITS_WITHIN_STRIDE) & 1));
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

/* Middles that lie side by side are written together, a row at a time: their rows share pages and
 * cache lines, and the rows of one middle often compete for one set of the cache. */
enum { LONGEST_RUN = 32 };

typedef struct middle_run {
    const pending_middle *first;
    size_t count, corner;
    uint64_t rows; /* that have any levels */
    bool whole;    /* or else it is one middle, and the grid ends within its rows */
} middle_run;

INLINE middle_run run_from(const pending_middle *first, const pending_middle *end, point size) {
    const point corner = window_middle(AXES, first->window).first;
    const size_t room = least_of((size.col - corner.col) / CELLS_A_ROW, LONGEST_RUN);
    middle_run run = {first, 1, point_index(corner, size), rows_reached(first->planes), room > 0};
    for (; run.count < room && first + run.count < end &&
           first[run.count].window == first->window + run.count;
         run.count++)
        run.rows |= rows_reached(first[run.count].planes);
    return run;
}

INLINE void fetch_row(const middle_run *run, size_t row, point size, distance_field field) {
    const char *first =
        (const char *)field.values + (run->corner + row_offset(row, size)) * field.bytes_each;
    const size_t bytes = run->whole ? run->count * CELLS_A_ROW * field.bytes_each : 1;
    for (size_t byte = 0; byte < bytes; byte += CACHE_LINE) __builtin_prefetch(first + byte, 1, 2);
    __builtin_prefetch(first + bytes - 1, 1, 2);
}

/* Meanwhile it fetches the next. */
INLINE void write_run(const middle_run *run, const middle_run *next, point size,
                      distance_field field) {
    level_bytes bytes[LONGEST_RUN];
    uint64_t bases[LONGEST_RUN];
    const size_t count = run->count;
    for (size_t i = 0; i < count; i++) {
        spell_out_levels(run->first[i].planes, bytes[i]);
        bases[i] = (run->first[i].first_stride - 2) * STRIDE_LEVELS + 1;
    }
    for (uint64_t rows = run->rows, ahead = next->rows; rows | ahead;
         rows &= rows - 1, ahead &= ahead - 1) {
        if (ahead) fetch_row(next, (size_t)__builtin_ctzll(ahead), size, field);
        if (!rows) continue;
        const size_t row = (size_t)__builtin_ctzll(rows),
                     first = run->corner + row_offset(row, size);
        const uint8_t *levels = levels_in_row(bytes[0], row);
        char *to = (char *)field.values + first * field.bytes_each;
        for (size_t i = 0; run->whole && i < count; i++)
            write_levels(to + i * CELLS_A_ROW * field.bytes_each, field.bytes_each, CELLS_A_ROW,
                         levels + i * sizeof *bytes, bases[i]);
        for (size_t col = 0; !run->whole && col < CELLS_A_ROW; col++)
            if (levels[col]) distances_set(field, first + col, bases[0] + levels[col]);
    }
}

INLINE void write_middles_as(const pending_middle *middles, size_t count, point size,
                             distance_field field) {
    const pending_middle *end = middles + count;
    middle_run run = {.first = middles};
    for (bool more = count > 0; more;) {
        more = run.first + run.count < end;
        const middle_run next = more ? run_from(run.first + run.count, end, size) : (middle_run){0};
        write_run(&run, &next, size, field);
        run = next;
    }
}

static void write_middles(const pending_middle *middles, size_t count, point size,
                          distance_field field) {
    if (field.bytes_each == sizeof(int16_t))
        write_middles_as(middles, count, size, (distance_field){field.values, sizeof(int16_t)});
    else if (field.bytes_each == sizeof(int32_t))
        write_middles_as(middles, count, size, (distance_field){field.values, sizeof(int32_t)});
    else
        write_middles_as(middles, count, size, (distance_field){field.values, sizeof(int64_t)});
}

#endif
