/* Permutes a row 64 bits at a time: a byte shuffle fetches the byte that holds each wanted bit,
 * and a test picks the bit out. */
#include "core/cpu.h"
#include "search/store/table/kernel.h"

#include <immintrin.h>

typedef struct shuffle {
    __m512i bytes[2], bits[2];
} shuffle;

INLINE void shuffle_prepare(shuffle *shuffle, const page_map *columns) {
    const __m512i powers = _mm512_set1_epi64((long long)0x8040201008040201U);
    for (unsigned w = 0; w < 2; w++) {
        __m512i sources = _mm512_loadu_si512(columns->image + 64 * w);
        shuffle->bytes[w] = _mm512_and_si512(_mm512_srli_epi16(sources, 3), _mm512_set1_epi8(15));
        shuffle->bits[w] = _mm512_shuffle_epi8(powers, sources);
    }
}

INLINE void shuffle_into(page_row *to, const page_row *from, const shuffle *shuffle) {
    __m512i row = _mm512_broadcast_i32x4(_mm_load_si128((const __m128i *)from));
    for (unsigned w = 0; w < 2; w++)
        to->words[w] |=
            _mm512_test_epi8_mask(_mm512_shuffle_epi8(row, shuffle->bytes[w]), shuffle->bits[w]);
}

#define KERNEL table_kernel_avx512
#include "search/store/table/kernels/gather.h"
