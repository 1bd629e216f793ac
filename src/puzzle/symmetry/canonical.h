/* Chooses one key for each class of states: of a state's images under the listed symmetries, that
 * with the least hash, and if several tie, the least key.
 *
 * The hash is an XOR over what each place holds. So the hashes of all the images are the XOR of one
 * row for each of the key's values, and come at once, in vectors. Only the winner is ever made. */
#ifndef BREADTH_PUZZLE_SYMMETRY_CANONICAL_H
#define BREADTH_PUZZLE_SYMMETRY_CANONICAL_H

#include "puzzle/encoding/keys.h"
#include "puzzle/symmetry/group.h"

enum { MOST_LISTED = 4096 };

typedef struct canonizer {
    const key_layout *layout;
    const points *points;
    const symmetry_group *group;
    uint32_t *first_rows; /* each field has a row for each of its values */
    size_t rows, lanes;   /* a lane for each symmetry, and some to fill the last vectors */
    int16_t *hashes;
    uint64_t *images; /* for each symmetry and row, its part of the key; NULL if too many */
    bool *settles;    /* for each value of the first field: every key that has it is canonical */
} canonizer;

/* The most symmetries that its tables have room for. */
size_t canonizer_capacity(const key_layout *layout);

/* Call canonizer_free() whether or not it succeeds. */
bool canonizer_prepare(run *run, canonizer *canonizer, const key_layout *layout,
                       const points *points, const symmetry_group *group);
void canonizer_free(run *run, canonizer *canonizer);

typedef struct canonical_choice {
    unsigned symmetry; /* one that took the key to the canonical one */
    unsigned ties;     /* how many do: the class has that share of the group's order */
} canonical_choice;

/* Replaces the key by that of its class. */
canonical_choice canonizer_choose(const canonizer *canonizer, uint64_t *key);

#endif
