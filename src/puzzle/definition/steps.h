/* The steps that a metric makes of a puzzle's moves, and which need not follow which. */
#ifndef BREADTH_PUZZLE_DEFINITION_STEPS_H
#define BREADTH_PUZZLE_DEFINITION_STEPS_H

#include "puzzle/definition/puzzle.h"

/* With more steps than this, every step is tried from every state. */
enum { MOST_HINTED_STEPS = 63 };

bool steps_build(run *run, puzzle *puzzle);

uint64_t steps_hash(const puzzle *puzzle, const placement *move);

/* A bit for each step that is worth taking after some other. */
typedef struct sequels {
    /* Those that do with it what no single step does. */
    uint64_t lengthening;
    /* Fewer: of the pairs that do the same, only one. That would lose states in a search by
     * classes, and shortest paths in any. */
    uint64_t needed;
} sequels;

/* A state's hint is 1 + the step that reached it. Finds the sequels for each hint. The puzzle has
 * at most MOST_HINTED_STEPS. */
bool steps_find_sequels(run *run, const puzzle *puzzle, direction way, sequels *sequels);

#endif
