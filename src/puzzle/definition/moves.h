/* The names of moves and their powers: R, R2, R', R2', and where those would mislead, M1^2. */
#ifndef BREADTH_PUZZLE_DEFINITION_MOVES_H
#define BREADTH_PUZZLE_DEFINITION_MOVES_H

#include "puzzle/definition/puzzle.h"

#define MOVE_SEPARATORS " \t\r\n,"

/* Appends a name that moves_follow() takes for this step, with its NUL. */
bool moves_name_step(run *run, const puzzle *puzzle, unsigned step, text *out);

/* Fills in the puzzle's last moves, which are these sequences. */
bool moves_define(run *run, puzzle *puzzle, const breadth_sequence *sequences, size_t count);

/* What one word of a scramble does, in a puzzle that does not slide. */
bool moves_look_up(run *run, const puzzle *puzzle, const char *word, size_t length,
                   placement *move);

/* The state to which the named moves lead from the solved one. */
bool moves_follow(run *run, const puzzle *puzzle, const char *moves, placement *state);

#endif
