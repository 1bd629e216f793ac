/* What no move can change about the states that one start reaches.
 *
 * An orbit is a set of places among which pieces travel. Each keeps its pieces, often the sum of
 * their twists, and often a parity that is tied to those of other orbits. Keys and pages cover only
 * the states that agree with the start in these, and a goal that does not is out of reach. */
#ifndef BREADTH_PUZZLE_ENCODING_ORBITS_H
#define BREADTH_PUZZLE_ENCODING_ORBITS_H

#include "puzzle/definition/puzzle.h"

typedef struct orbit {
    unsigned first, size; /* its part of the arrays below */
    unsigned kinds;       /* of piece: `size` unless some are identical */
    unsigned twists;      /* 1 if its pieces are never twisted */
    /* The sum of its twists is always `twist_sum`, modulo `twist_modulus`. */
    unsigned twist_sum, twist_modulus;
} orbit;

/* In a "local" state, the pieces of each orbit are numbered afresh from its `first`. */
typedef struct orbits {
    const puzzle *puzzle;
    /* For starts that disagree: each whole set counts as an orbit, and nothing else is assumed. */
    bool loose;
    orbit *list;
    unsigned count;
    uint16_t *places;          /* orbit by orbit */
    uint16_t *orbit_of, *rank; /* of each place; its rank is its index in `places` */
    uint16_t *pieces, *copies; /* for each local piece: the puzzle's piece, and how many */
    /* Vectors of a bit for each orbit: the start's parities, and a basis of how moves change them,
     * in which vector i is 0 or has i as its highest bit. */
    uint64_t parities, parity_changes[64];
} orbits;

/* Call orbits_free() whether or not it succeeds. */
bool orbits_find(run *run, orbits *orbits, const puzzle *puzzle, const placement *start,
                 bool loose);
void orbits_free(run *run, orbits *orbits);

/* Makes a state local. False, with the state spoilt, if the start certainly cannot reach it. */
bool orbits_make_local(const orbits *orbits, placement *state);
void orbits_make_global(const orbits *orbits, placement *state);

/* Of a local state. */
bool orbits_parities_agree(const orbits *orbits, const placement *state);

static inline const orbit *orbit_at(const orbits *orbits, unsigned place) {
    return &orbits->list[orbits->orbit_of[place]];
}

#endif
