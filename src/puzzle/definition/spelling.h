/* States as text, such as 2:1,1:2,3/1,2. */
#ifndef BREADTH_PUZZLE_DEFINITION_SPELLING_H
#define BREADTH_PUZZLE_DEFINITION_SPELLING_H

#include "core/excerpt.h"
#include "puzzle/definition/puzzle.h"

/* Refuses what is no arrangement of the puzzle's pieces. */
bool spelling_read(run *run, const puzzle *puzzle, const char *spelt, placement *state);

/* The bytes that hold any state, with its NUL. */
size_t spelling_size(const puzzle *puzzle);

/* Returns the length, with the NUL. */
size_t spelling_write(const puzzle *puzzle, const placement *state, char *out);
bool spelling_append(run *run, const puzzle *puzzle, const placement *state, text *out);

/* The piece with this number, in the set whose places run from `first` up to `end`; or NOWHERE. */
unsigned spelling_find_piece(const puzzle *puzzle, unsigned first, unsigned end, uint64_t number);

/* Moves past digits, if there are any. A number past 32 bits is read as some other that is. */
bool spelling_take_number(const char **at, uint64_t *number);

#endif
