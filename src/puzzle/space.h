/* Makes a puzzle in three parts: its pieces, then its moves, then its steps. */
#ifndef BREADTH_PUZZLE_SPACE_H
#define BREADTH_PUZZLE_SPACE_H

#include "puzzle/definition/puzzle.h"

/* Checks and copies all but the moves. Whatever it
 * returns goes to space_deliver(), even if the run has failed. */
puzzle *puzzle_begin(run *run, const breadth_puzzle *given);

/* NULL unless the space is a puzzle. */
const puzzle *as_puzzle(const breadth_space *space);

/* Each move is named in turn. NULL stands for M1, M2 and so on. */
bool puzzle_name_move(run *run, puzzle *puzzle, const char *name);

/* Follows once all moves are named and filled in. */
bool puzzle_finish(run *run, puzzle *puzzle);

#endif
