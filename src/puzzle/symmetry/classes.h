/* The classes that a puzzle's states fall into, under its symmetries about one state. */
#ifndef BREADTH_PUZZLE_SYMMETRY_CLASSES_H
#define BREADTH_PUZZLE_SYMMETRY_CLASSES_H

#include "puzzle/symmetry/canonical.h"
#include "puzzle/symmetry/labelling.h"

typedef struct classes {
    const key_layout *layout;
    points points;
    symmetry_group group;
    canonizer canonizer;
    labeller *labeller; /* in its place, to use symmetries that are not listed */
} classes;

typedef struct symmetry_use {
    bool all;    /* however few or many, or else fail; otherwise what pays, perhaps a subgroup */
    bool stress; /* for tests: anything pays, and a handful are too many to list them all */
} symmetry_use;

/* Gives NULL, and no failure, if there are no symmetries that repay their use. */
classes *classes_find(run *run, const key_layout *layout, const uint64_t *centre, symmetry_use use);
void classes_free(run *run, classes *classes);

/* Differs if the canonical keys may. Never 0. */
uint32_t classes_fingerprint(const classes *classes);

/* Whether keys can hold every image of this state, as they can if the centre reaches it. */
bool classes_cover(const classes *classes, const uint64_t *key);

/* The number of symmetries in use, or UINT64_MAX if it is more. */
uint64_t classes_symmetries_used(const classes *classes);

/* Replaces a key by that of its class. */
void classes_canonize(const classes *classes, uint64_t *key);

/* The same for the successors from `first` on, whose hints are changed to match. */
bool classes_canonize_successors(const classes *classes, size_t first, successors *out);

/* The states in the classes of these keys. */
uint64_t classes_weigh(const classes *classes, const uint64_t *keys, size_t count);

#endif
