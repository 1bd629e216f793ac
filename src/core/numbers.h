/* Arithmetic that every part needs. */
#ifndef BREADTH_CORE_NUMBERS_H
#define BREADTH_CORE_NUMBERS_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t least_of(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t most_of(uint64_t a, uint64_t b) { return a > b ? a : b; }
static inline uint64_t divide_up(uint64_t a, uint64_t b) { return (a + b - 1) / b; }
static inline size_t words_for(uint64_t bits) { return divide_up(bits, 64); }

#endif
