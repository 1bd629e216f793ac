/* The steps that a metric makes of a puzzle's moves, and which need not follow which. */
#ifndef BREADTH_PUZZLE_DEFINITION_STEPS_H
#define BREADTH_PUZZLE_DEFINITION_STEPS_H

#include "puzzle/definition/puzzle.h"

/* With more steps than this, every step is tried from every state. */
enum { MOST_HINTED_STEPS = 63 };

bool steps_build(run *run, puzzle *puzzle);

uint64_t steps_hash(const puzzle *puzzle, const placement *move);

/* A state's hint is 1 + the step that reached it. For each hint, sets a bit for the steps that are
 * worth taking next. The puzzle has at most MOST_HINTED_STEPS. */
bool steps_find_sequels(run *run, const puzzle *puzzle, direction way, uint64_t *sequels);

#endif
