/* Chooses one key for each class where the symmetries are too many to list, by having nauty label
 * the drawing of each state. That is slow, but then so large a group leaves few classes.
 *
 * Any thread may call these. They fail the run if they cannot do their job. */
#ifndef BREADTH_PUZZLE_SYMMETRY_LABELLING_H
#define BREADTH_PUZZLE_SYMMETRY_LABELLING_H

#include "puzzle/encoding/keys.h"
#include "puzzle/symmetry/drawing.h"

typedef struct labeller {
    run *run;
    const key_layout *layout;
    const points *points;
    coloured_graph drawing; /* of the puzzle alone */
    automorphisms whole;    /* of that, with its canonical order */
    _Atomic uint64_t weighed;
} labeller;

/* NULL if the run has failed. The run and the rest must outlast its use. */
labeller *labeller_new(run *run, const key_layout *layout, const points *points);
void labeller_free(run *run, labeller *labeller);

/* Replaces the key by that of its class. */
bool labeller_choose(const labeller *labeller, uint64_t *key);

/* The states in the key's class. It fails before their sum over all calls could overflow. */
uint64_t labeller_weigh(labeller *labeller, const uint64_t *key);

#endif
