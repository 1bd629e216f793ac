/* Each kind as docs/generators.md words it: a byte a cell, one thread, no shared code. */
#ifndef BREADTH_TESTS_GENERATE_PLAIN_H
#define BREADTH_TESTS_GENERATE_PLAIN_H

#include <stddef.h>
#include <stdint.h>

/* rows * cols bytes, 1 where open, for the caller to free. `odds` is the density times 2^32. */
uint8_t *plain_generate(const char *kind, size_t rows, size_t cols, uint64_t odds, uint64_t seed);

/* The same for kruskal in three axes, each of at least two cells. */
uint8_t *plain_volume_maze(size_t layers, size_t rows, size_t cols, uint64_t seed);

#endif
