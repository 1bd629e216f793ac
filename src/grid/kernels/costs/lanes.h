/* Vectors of doubles, as wide as the instruction set has them. Arithmetic uses C's operators. */
#ifndef BREADTH_GRID_KERNELS_COSTS_LANES_H
#define BREADTH_GRID_KERNELS_COSTS_LANES_H

#include "core/cpu.h"

#include <math.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined KERNEL_AVX512
enum { LANES = 8 };
#elif defined KERNEL_AVX2
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), may_alias));
typedef long long lane_bits __attribute__((vector_size(LANES * sizeof(double))));

INLINE lanes lanes_of(double value) { return value - (lanes){0}; }

INLINE lanes lanes_load(const double *from) {
    lanes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void lanes_store(double *to, lanes values) { memcpy(to, &values, sizeof values); }

/* lanes_lower() gives `best` unless the offer is less, so also if either is NaN. */
#if defined KERNEL_AVX512

typedef __mmask8 lane_mask;

INLINE lanes lanes_lower(lanes offer, lanes best) { return _mm512_min_pd(offer, best); }
INLINE lane_mask lanes_less(lanes a, lanes b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
INLINE lane_mask lanes_ordered(lanes a, lanes b) { return _mm512_cmp_pd_mask(a, b, _CMP_ORD_Q); }
INLINE lane_mask mask_of_bits(unsigned bits) { return (lane_mask)bits; }
INLINE unsigned mask_bits(lane_mask mask) { return mask; }
INLINE lanes lanes_choose(lane_mask mask, lanes a, lanes b) {
    return _mm512_mask_mov_pd(b, mask, a);
}
INLINE lanes lanes_load_floats(const float *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }

INLINE lanes lanes_lower_where(lane_mask mask, lanes offer, lanes best) {
    return _mm512_mask_min_pd(best, mask, offer, best);
}

INLINE void lanes_transpose(lanes square[LANES]) {
    lanes pairs[LANES], fours[LANES];
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = _mm512_unpacklo_pd(square[i], square[i + 1]);
        pairs[i + 1] = _mm512_unpackhi_pd(square[i], square[i + 1]);
    }
#pragma GCC unroll 4
    for (int n = 0; n < 4; n++) {
        const int i = n / 2 * 4 + n % 2;
        fours[i] = _mm512_shuffle_f64x2(pairs[i], pairs[i + 2], 0x88);
        fours[i + 2] = _mm512_shuffle_f64x2(pairs[i], pairs[i + 2], 0xdd);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        square[i] = _mm512_shuffle_f64x2(fours[i], fours[i + 4], 0x88);
        square[i + 4] = _mm512_shuffle_f64x2(fours[i], fours[i + 4], 0xdd);
    }
}

#else

typedef lane_bits lane_mask;

INLINE lane_mask lanes_less(lanes a, lanes b) { return (lane_mask)(a < b); }

INLINE lanes lanes_choose(lane_mask mask, lanes a, lanes b) {
    return (lanes)((mask & (lane_bits)a) | (~mask & (lane_bits)b));
}

#if defined KERNEL_AVX2

INLINE lanes lanes_lower(lanes offer, lanes best) { return _mm256_min_pd(offer, best); }
INLINE lane_mask lanes_ordered(lanes a, lanes b) {
    return (lane_mask)_mm256_cmp_pd(a, b, _CMP_ORD_Q);
}
INLINE unsigned mask_bits(lane_mask mask) { return (unsigned)_mm256_movemask_pd((__m256d)mask); }
INLINE lanes lanes_load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }

INLINE lane_mask mask_of_bits(unsigned bits) {
    const lane_bits each = {1, 2, 4, 8};
    return (lane_mask)((each & bits) == each);
}

INLINE void lanes_transpose(lanes square[LANES]) {
    const lanes pairs[] = {
        _mm256_unpacklo_pd(square[0], square[1]), _mm256_unpackhi_pd(square[0], square[1]),
        _mm256_unpacklo_pd(square[2], square[3]), _mm256_unpackhi_pd(square[2], square[3])};
    square[0] = _mm256_permute2f128_pd(pairs[0], pairs[2], 0x20);
    square[1] = _mm256_permute2f128_pd(pairs[1], pairs[3], 0x20);
    square[2] = _mm256_permute2f128_pd(pairs[0], pairs[2], 0x31);
    square[3] = _mm256_permute2f128_pd(pairs[1], pairs[3], 0x31);
}

#else

#ifdef __SSE2__
INLINE lanes lanes_lower(lanes offer, lanes best) { return _mm_min_pd(offer, best); }
INLINE lane_mask lanes_ordered(lanes a, lanes b) { return (lane_mask)_mm_cmpord_pd(a, b); }
#else
INLINE lanes lanes_lower(lanes offer, lanes best) {
    return lanes_choose(lanes_less(offer, best), offer, best);
}
INLINE lane_mask lanes_ordered(lanes a, lanes b) {
    return (lane_mask)((a <= INFINITY) & (b <= INFINITY));
}
#endif

INLINE unsigned mask_bits(lane_mask mask) { return (unsigned)((mask[0] & 1) | (mask[1] & 2)); }
INLINE lanes lanes_load_floats(const float *from) { return (lanes){from[0], from[1]}; }
INLINE lane_mask mask_of_bits(unsigned bits) { return -(lane_bits){bits & 1, bits >> 1 & 1}; }

INLINE void lanes_transpose(lanes square[LANES]) {
    const lanes first = {square[0][0], square[1][0]};
    square[1] = (lanes){square[0][1], square[1][1]};
    square[0] = first;
}

#endif

/* A lane of all ones is NaN. */
INLINE lanes lanes_lower_where(lane_mask mask, lanes offer, lanes best) {
    return lanes_lower((lanes)((lane_bits)offer | ~mask), best);
}

#endif

/* The bits, and those in which a and b differ. */
INLINE lane_bits lanes_with_differences(lane_bits bits, lanes a, lanes b) {
#if defined KERNEL_AVX512
    return _mm512_ternarylogic_epi64(bits, (lane_bits)a, (lane_bits)b, 0xf6);
#else
    return bits | ((lane_bits)a ^ (lane_bits)b);
#endif
}

INLINE bool lanes_any(lane_bits bits) {
    long long any = 0;
    for (unsigned lane = 0; lane < LANES; lane++) any |= bits[lane];
    return any != 0;
}

#endif
