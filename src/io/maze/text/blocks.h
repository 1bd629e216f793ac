/* The blocks into which blank lines part a text's rows. They may be the layers of a volume, or
 * several mazes, or mean nothing. */
#ifndef BREADTH_IO_MAZE_TEXT_BLOCKS_H
#define BREADTH_IO_MAZE_TEXT_BLOCKS_H

#include "io/maze/loader.h"

/* Starts zeroed. `rows` is always the number read so far. */
typedef struct blocks {
    uint64_t start, line; /* of the latest */
    uint64_t long_count;  /* of those with several rows */
} blocks;

static inline void blocks_begin_row(blocks *blocks, const loader *load, uint64_t rows) {
    if (rows == blocks->start) blocks->line = load->in->line;
}

/* At a blank line, and at the end. Fails if the blocks leave the grid's shape in doubt. */
bool blocks_end(blocks *blocks, loader *load, uint64_t rows);

#endif
