/* The classes that a puzzle's states fall into, under its symmetries about one state. */
#ifndef BREADTH_PUZZLE_SYMMETRY_CLASSES_H
#define BREADTH_PUZZLE_SYMMETRY_CLASSES_H

#include "puzzle/symmetry/canonical.h"

typedef struct classes {
    points points;
    symmetry_group group;
    canonizer canonizer;
} classes;

/* Gives NULL, and no failure, if there are no symmetries that repay their use. With `all` it takes
 * every one, however few, or else fails. */
classes *classes_find(run *run, const key_layout *layout, const uint64_t *centre, bool all);
void classes_free(run *run, classes *classes);

/* Differs if the canonical keys may. Never 0. */
uint32_t classes_fingerprint(const classes *classes);

/* Whether keys can hold every image of this state, as they can if the centre reaches it. */
bool classes_cover(const classes *classes, const uint64_t *key);

/* Replaces keys by those of their classes. Each hint, unless they are NULL, is 1 + a step or 0, and
 * is changed to match. */
void classes_canonize(const classes *classes, uint64_t *keys, uint32_t *hints, size_t count);

/* The states in the classes of these keys. */
uint64_t classes_weigh(const classes *classes, const uint64_t *keys, size_t count);

#endif
