/* The symbols that a text maze holds, for messages that show how to name them. */
#ifndef BREADTH_IO_MAZE_TEXT_HISTOGRAM_H
#define BREADTH_IO_MAZE_TEXT_HISTOGRAM_H

#include "io/maze/text/legend.h"

enum { MOST_SYMBOLS_COUNTED = 32 };

typedef struct histogram {
    bool has_ascii[128];
    /* In order of appearance. Plain walls and floors are counted only as far as 2. */
    struct {
        uint32_t symbol;
        uint64_t cells;
    } found[MOST_SYMBOLS_COUNTED];
    size_t count;
} histogram;

/* False if that was the symbol's first cell, and so the next must be added too. */
bool histogram_add(histogram *histogram, uint32_t symbol);

/* Whether some symbol but the space is floor. */
bool histogram_has_visible_floor(const histogram *histogram, const legend *legend);

/* Fails for a symbol with no meaning, in that column of the input's line. */
bool histogram_refuse(const histogram *histogram, const legend *legend, input *in, uint32_t symbol,
                      uint64_t col);

/* Fails if a default wall looks like floor, if the caller's walls or floors are nowhere, or if an
 * end that is still wanted may have a mark. */
bool histogram_check_legend(const histogram *histogram, const legend *legend, loader *load);

#endif
