/* Reads generators in cycle notation. */
#ifndef BREADTH_IO_PUZZLE_READ_CYCLES_H
#define BREADTH_IO_PUZZLE_READ_CYCLES_H

#include "io/puzzle/puzzle.h"

/* Comments have been blanked. */
bool read_cycles(input *in, span text, puzzle_file *file);

#endif
