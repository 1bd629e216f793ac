/* A vector of words: four with AVX2 or AVX-512, and otherwise one. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_VECTOR_H
#define BREADTH_GRID_GENERATE_KERNELS_VECTOR_H

#include "core/cpu.h"
#include "grid/generate/plan.h"

#if VECTOR_BYTES > 8
#include <immintrin.h>
#endif

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));
enum { LANES = VECTOR_BYTES / sizeof(uint64_t) };

INLINE vector vector_load(const void *from) {
    vector loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void vector_store(void *to, vector stored) { memcpy(to, &stored, sizeof stored); }

INLINE vector lane_numbers(void) {
    static const uint64_t NUMBERS[MOST_VECTOR_WORDS] = {0, 1, 2, 3};
    return vector_load(NUMBERS);
}

/* The top bit of each lane. */
INLINE unsigned vector_signs(vector lanes) {
#if VECTOR_BYTES == 32
    return (unsigned)_mm256_movemask_pd((__m256d)lanes);
#else
    return (unsigned)(lanes[0] >> 63);
#endif
}

INLINE bool vector_any(vector lanes) { return vector_signs(lanes | -lanes) != 0; }

INLINE size_t lanes_in(unsigned chosen) {
    return LANES == 1 ? chosen : (size_t)__builtin_popcount(chosen);
}

/* Moves the chosen lanes to the front. The rest do not matter. */
INLINE vector vector_compress(vector lanes, unsigned chosen) {
#if VECTOR_BYTES == 32
    /* The halves to take, a digit each, from the right. */
    static const uint32_t HALVES[16] = {
        0x00, 0x0010, 0x0032, 0x003210, 0x0054, 0x005410, 0x005432, 0x00543210,
        0x76, 0x7610, 0x7632, 0x763210, 0x7654, 0x765410, 0x765432, 0x76543210,
    };
    const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)HALVES[chosen]),
                                            _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    return (vector)_mm256_permutevar8x32_epi32((__m256i)lanes, order);
#else
    (void)chosen;
    return lanes;
#endif
}

#endif
