/* Checksums of what is written to disk. They are stored, so docs/checkpoints.md specifies them. */
#ifndef BREADTH_SEARCH_STORE_SPILL_CHECKSUM_H
#define BREADTH_SEARCH_STORE_SPILL_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Mixes a word into a checksum. No two words give the same result. */
static inline uint64_t checksum_add(uint64_t checksum, uint64_t word) {
    checksum = (checksum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return checksum ^ checksum >> 32;
}

/* Eight sums run side by side, since each step of one must wait for the last. */
static inline uint64_t checksum_words(const uint64_t *words, size_t count) {
    enum { LANES = 8 };
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8}, checksum = count;
    size_t at = 0;
    for (; at + LANES <= count; at += LANES)
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] = checksum_add(lanes[lane], words[at + lane]);
    for (size_t lane = 0; lane < LANES; lane++) checksum = checksum_add(checksum, lanes[lane]);
    for (; at < count; at++) checksum = checksum_add(checksum, words[at]);
    return checksum;
}

#endif
