/* The symbols that a text maze holds, for messages that show how to name them. */
#ifndef BREADTH_IO_MAZE_TEXT_HISTOGRAM_H
#define BREADTH_IO_MAZE_TEXT_HISTOGRAM_H

#include "io/maze/text/legend.h"

enum { MOST_SYMBOLS_COUNTED = 32 };

typedef struct histogram {
    bool has_ascii[128];
    /* In order of appearance. Plain walls and floors are counted only the first time. */
    struct {
        uint32_t symbol;
        uint64_t cells;
    } found[MOST_SYMBOLS_COUNTED];
    size_t count;
} histogram;

void histogram_add(histogram *histogram, uint32_t symbol);

/* Fails for a symbol with no meaning, in that column of the input's line. */
bool histogram_refuse(const histogram *histogram, const legend *legend, input *in, uint32_t symbol,
                      uint64_t col);

/* Warns if a default wall looks like floor, or if the caller's walls or floors are nowhere. */
void histogram_doubt_legend(const histogram *histogram, const legend *legend, input *in,
                            uint64_t line);

#endif
