/* Permutes a row 32 bits at a time: a byte shuffle fetches the byte that holds each wanted bit,
 * and a comparison picks the bit out. */
#include "core/cpu.h"
#include "search/store/table/kernel.h"

#include <immintrin.h>

typedef struct shuffle {
    __m256i bytes[4], bits[4];
} shuffle;

INLINE void shuffle_prepare(shuffle *shuffle, const page_map *columns) {
    const __m256i powers = _mm256_set1_epi64x((long long)0x8040201008040201U);
    for (unsigned i = 0; i < 4; i++) {
        __m256i sources = _mm256_loadu_si256((const __m256i *)columns->image + i);
        shuffle->bytes[i] = _mm256_and_si256(_mm256_srli_epi16(sources, 3), _mm256_set1_epi8(15));
        shuffle->bits[i] = _mm256_shuffle_epi8(powers, sources);
    }
}

INLINE uint64_t pick(__m256i row, const shuffle *shuffle, unsigned i) {
    __m256i bits = _mm256_and_si256(_mm256_shuffle_epi8(row, shuffle->bytes[i]), shuffle->bits[i]);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bits, shuffle->bits[i]));
}

INLINE void shuffle_into(page_row *to, const page_row *from, const shuffle *shuffle) {
    __m256i row = _mm256_broadcastsi128_si256(_mm_load_si128((const __m128i *)from));
    for (unsigned w = 0; w < 2; w++)
        to->words[w] |= pick(row, shuffle, 2 * w) | pick(row, shuffle, 2 * w + 1) << 32;
}

#define KERNEL table_kernel_avx2
#include "search/store/table/kernels/gather.h"
