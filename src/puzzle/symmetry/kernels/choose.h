/* The kernel of kernel.h, which is compiled once for each instruction set as CHOOSE_CANONICAL. */
#ifndef BREADTH_PUZZLE_SYMMETRY_KERNELS_CHOOSE_H
#define BREADTH_PUZZLE_SYMMETRY_KERNELS_CHOOSE_H

#include "core/cpu.h"
#include "puzzle/symmetry/kernel.h"

#ifdef __AVX2__
#include <immintrin.h>
enum { VECTOR_LANES = 32 };
#else
enum { VECTOR_LANES = 16 };
#endif

enum { BLOCK_VECTORS = BLOCK_LANES / VECTOR_LANES };

typedef uint8_t lanes __attribute__((vector_size(VECTOR_LANES), may_alias));
typedef uint64_t word_pair __attribute__((vector_size(16), may_alias));

#ifdef __AVX2__

INLINE lanes lesser(lanes a, lanes b) { return (lanes)_mm256_min_epu8((__m256i)a, (__m256i)b); }

INLINE uint8_t least_lane(lanes a) {
    const __m128i half =
        _mm_min_epu8(_mm256_castsi256_si128((__m256i)a), _mm256_extracti128_si256((__m256i)a, 1));
    return (uint8_t)_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
}

INLINE uint64_t lanes_equal(lanes a, uint8_t sought) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(a == sought));
}

INLINE key_bytes pick_bytes(key_bytes from, key_bytes places) {
    return (key_bytes)_mm_shuffle_epi8((__m128i)from, (__m128i)places);
}

#else

INLINE lanes lesser(lanes a, lanes b) {
    for (unsigned i = 0; i < VECTOR_LANES; i++) a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}

INLINE uint8_t least_lane(lanes a) {
    a = lesser(a, (lanes)(word_pair){((word_pair)a)[1], 0});
    for (unsigned bits = 32; bits >= 8; bits /= 2) a = lesser(a, (lanes)((word_pair)a >> bits));
    return a[0];
}

INLINE uint64_t lanes_equal(lanes a, uint8_t sought) {
    const uint64_t tops = 0x8080808080808080U, gather = 0x0002040810204081U;
    const word_pair equal = (word_pair)(a == sought) & tops;
    return equal[0] * gather >> 56 | equal[1] * gather >> 56 << 8;
}

#endif

INLINE void read_rows(const canonizer *c, size_t words, const uint64_t *key,
                      field_lanes *restrict rows) {
    const key_layout *layout = c->layout;
#ifdef __AVX2__
    if (words <= 2) {
        const key_bytes bytes = (key_bytes)(word_pair){key[0], key[words - 1]};
        const bool has_left_over = layout->value_count > layout->field_count;
        for (size_t i = 0; i < c->reader_count; i++) {
            const row_reader *r = &c->readers[i];
            rows[i] = (field_lanes)pick_bytes(bytes, r->bytes) >> r->shifts & r->masks;
            if (!has_left_over) rows[i] = rows[i] * ROW + r->first_rows;
        }
        if (!has_left_over) return;
        keys_read_left_over(layout, key, (uint32_t *)rows);
    } else
#endif
    {
        (void)words;
        rows[c->reader_count - 1] = (field_lanes){0};
        keys_read_values(layout, key, (uint32_t *)rows);
    }
    for (size_t i = 0; i < c->reader_count; i++) rows[i] = rows[i] * ROW + c->readers[i].first_rows;
}

/* Returns the least of them. */
INLINE uint8_t hash_images(const canonizer *c, size_t lane_count, const uint32_t *rows,
                           const lanes *losers, lanes *restrict hashes) {
    const lanes highest = (lanes){0} + (LOST - 1);
    lanes least = highest;
    for (size_t first = 0; first < lane_count; first += BLOCK_LANES) {
        const uint8_t *block = c->hashes + first * c->rows;
        lanes sum[BLOCK_VECTORS] = {0};
        for (const uint32_t *row = rows; row < rows + c->reader_count * FIELDS_AT_ONCE;
             row += FIELDS_AT_ONCE)
            for (size_t i = 0; i < FIELDS_AT_ONCE; i++)
                for (size_t v = 0; v < BLOCK_VECTORS; v++)
                    sum[v] ^= ((const lanes *)(block + (size_t)row[i] * (BLOCK_LANES / ROW)))[v];
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            least = lesser(least, *hashes++ = lesser(sum[v], highest) | *losers++);
    }
    return least_lane(least);
}

static void map_by_unpacking(const canonizer *c, size_t symmetry, const uint64_t *key,
                             uint64_t *image) {
    placement state[MOST_PLACES], mapped[MOST_PLACES];
    keys_unpack(c->layout, key, state);
    points_map_state(c->points, group_member(c->group, c->points, symmetry), state, mapped);
    keys_pack(c->layout, mapped, image);
}

INLINE void make_image(const canonizer *c, size_t words, size_t symmetry, const uint32_t *rows,
                       const uint64_t *key, uint64_t *restrict image) {
    if (symmetry == 0) {
        memcpy(image, key, words * sizeof *key);
        return;
    }
    if (!c->images) {
        map_by_unpacking(c, symmetry, key, image);
        return;
    }
    const uint8_t *parts = (const uint8_t *)(c->images + symmetry * c->rows * words);
    const uint32_t *end = rows + c->reader_count * FIELDS_AT_ONCE;
    if (words == 2) {
        word_pair sum = {0};
        for (const uint32_t *row = rows; row < end; row += FIELDS_AT_ONCE)
            for (size_t i = 0; i < FIELDS_AT_ONCE; i++)
                sum |= *(const word_pair *)(parts + (size_t)row[i] * 2);
        memcpy(image, &sum, sizeof sum);
        return;
    }
    for (size_t w = 0; w < words; w++) {
        uint64_t sum = 0;
        for (const uint32_t *row = rows; row < end; row += FIELDS_AT_ONCE)
            for (size_t i = 0; i < FIELDS_AT_ONCE; i++)
                sum |= ((const uint64_t *)(parts + row[i] * words))[w];
        image[w] = sum;
    }
}

INLINE canonical_choice choose(const canonizer *c, size_t words, size_t lane_count,
                               size_t first_value, uint64_t *key) {
    field_lanes row_lanes[MOST_PLACES / FIELDS_AT_ONCE];
    const uint32_t *rows = (const uint32_t *)row_lanes;
    lanes hashes[MOST_LISTED / VECTOR_LANES];
    uint64_t least[MOST_KEY_WORDS], image[MOST_KEY_WORDS];
    canonical_choice choice = {0};
    read_rows(c, words, key, row_lanes);
    const uint8_t sought = hash_images(
        c, lane_count, rows, (const lanes *)(c->losers + first_value * lane_count), hashes);
    for (size_t first = 0; first < lane_count; first += BLOCK_LANES) {
        uint64_t tied = 0;
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            tied |= lanes_equal(hashes[first / VECTOR_LANES + v], sought) << v * VECTOR_LANES;
        for (; tied; tied &= tied - 1) {
            const size_t symmetry = first + (size_t)__builtin_ctzll(tied);
            make_image(c, words, symmetry, rows, key, image);
            const int order = choice.ties ? key_compare(64 * words, image, least) : -1;
            choice.ties += order == 0;
            if (order >= 0) continue;
            memcpy(least, image, words * sizeof *image);
            choice = (canonical_choice){(unsigned)symmetry, 1};
        }
    }
    if (choice.symmetry) memcpy(key, least, words * sizeof *key);
    return choice;
}

canonical_choice CHOOSE_CANONICAL(const canonizer *c, uint64_t *key) {
    const size_t words = c->layout->words, first_value = *key & c->readers->masks[0];
    /* The common shapes get loops of their own, unrolled. */
    if (c->lanes == BLOCK_LANES && words == 1) return choose(c, 1, BLOCK_LANES, first_value, key);
    if (c->lanes == BLOCK_LANES && words == 2) return choose(c, 2, BLOCK_LANES, first_value, key);
    return choose(c, words, c->lanes, first_value, key);
}

#endif
