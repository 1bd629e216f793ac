/* What the readers of puzzle files fill in. */
#ifndef BREADTH_IO_PUZZLE_PUZZLE_H
#define BREADTH_IO_PUZZLE_PUZZLE_H

#include "core/memory.h"
#include "io/input/text.h"

/* A move or the solved state. Each array has an item for every place. */
typedef struct definition {
    span name; /* may be empty */
    uint64_t line;
    uint32_t *places, *twists;
    enum { USE_AS_STEP, USE_AS_ROTATION, USE_AS_SEQUENCE, USE_NOT } use;
    span sequence; /* in place of the arrays */
} definition;

typedef struct puzzle_file {
    breadth_piece_set *sets;
    size_t set_count, set_capacity;
    definition solved, *moves;
    size_t move_count, move_capacity;
} puzzle_file;

bool puzzle_file_add_set(input *in, puzzle_file *file, breadth_piece_set set);

/* Adds a move with no arrays yet, or fails and gives NULL. It lasts until the next is added. */
definition *puzzle_file_add_move(input *in, puzzle_file *file, span name);

/* Gives it the arrays of a move that changes nothing, with places that count from `first`. */
bool definition_fill(input *in, puzzle_file *file, definition *blank, uint32_t first);

#endif
