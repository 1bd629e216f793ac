/* Pieces whose twist does not matter, which a .tws file marks with ? in its solved state. */
#ifndef BREADTH_IO_PUZZLE_IGNORED_TWISTS_H
#define BREADTH_IO_PUZZLE_IGNORED_TWISTS_H

#include "io/puzzle/puzzle.h"

enum { IGNORED_TWIST = BREADTH_PUZZLE_MAX_TWISTS };

/* Rewrites the puzzle without them. A set in which all are ignored loses its twists. One in which
 * only some are becomes a set of stickers, a place for each twist, alike on those pieces. */
bool remove_ignored_twists(input *in, puzzle_file *file);

#endif
