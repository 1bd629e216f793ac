/* Queries in a grid: two cells a line, or two positions in a frame, perhaps under a heading. */
#ifndef BREADTH_IO_LISTS_READ_CELL_PAIRS_H
#define BREADTH_IO_LISTS_READ_CELL_PAIRS_H

#include "io/lists/query_file.h"

#define QUERY_PUNCTUATION SPACES ",;\"()[]"

bool read_cell_pairs(query_reader *r, span text);

#endif
