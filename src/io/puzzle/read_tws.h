/* Reads a .tws file. */
#ifndef BREADTH_IO_PUZZLE_READ_TWS_H
#define BREADTH_IO_PUZZLE_READ_TWS_H

#include "io/puzzle/puzzle.h"

/* Comments have been blanked. */
bool read_tws(input *in, span text, puzzle_file *file);

#endif
