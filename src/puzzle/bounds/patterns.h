/* A sharper bound for sliding tiles, which takes time to make: additive pattern tables (Korf and
 * Felner, "Disjoint pattern database heuristics", 2002).
 *
 * The tiles are parted into patterns. A table holds, for each placing of one pattern, the fewest
 * slides of its own tiles that take them home, the others sliding for nothing. No slide counts in
 * two tables, so their sum is a bound. */
#ifndef BREADTH_PUZZLE_BOUNDS_PATTERNS_H
#define BREADTH_PUZZLE_BOUNDS_PATTERNS_H

#include "puzzle/definition/puzzle.h"

enum { MOST_PATTERN_CELLS = 32 };

/* A way to look a state up. If the goal is its own transpose, the state's transpose is as far. */
typedef struct pattern_view {
    uint8_t pattern[MOST_PATTERN_CELLS], shift[MOST_PATTERN_CELLS]; /* for each tile */
    uint8_t cell[MOST_PATTERN_CELLS];
} pattern_view;

typedef struct pattern_tables {
    const puzzle *puzzle;
    unsigned cell_bits, size, count; /* a pattern has at most `size` tiles */
    uint8_t *steps;                  /* table after table, by the cells of the pattern's tiles */
    pattern_view views[2];
    unsigned view_count;
} pattern_tables;

/* The most tiles in a pattern whose table has at most so many entries; 0 if the puzzle has none. */
unsigned patterns_size_for(const puzzle *puzzle, uint64_t entries);

/* `goal` has the cell of each tile. The caller frees `steps` whether or not it succeeds. */
bool patterns_build(run *run, pattern_tables *tables, const puzzle *puzzle, const uint32_t *goal,
                    unsigned size);

/* As an estimator's, forwards. */
uint32_t patterns_estimate(const pattern_tables *tables, const uint32_t *cell_of, uint32_t *after);

#endif
