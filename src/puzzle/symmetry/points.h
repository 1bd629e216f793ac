/* What a symmetry acts on. A point is a place together with one of its twists, as a sticker is, so
 * a step is a permutation of points, and a state says which face of which piece is at each.
 *
 * A symmetry permutes the steps and the points alike. It takes places to places, perhaps reversing
 * their twists, and leaves one state, the centre, as it is once the pieces are renamed. So it keeps
 * every state's distance from the centre, and to it. It is stored as the image of each step, and
 * then of each point, whose numbers follow those of the steps. */
#ifndef BREADTH_PUZZLE_SYMMETRY_POINTS_H
#define BREADTH_PUZZLE_SYMMETRY_POINTS_H

#include "puzzle/encoding/orbits.h"

typedef struct points {
    const orbits *orbits;
    unsigned steps, width; /* a symmetry has `width` images */
    placement *centre;     /* a local state */
    uint16_t *first;       /* the first point of each place */
    uint16_t *home;        /* for each piece, a place that has it in the centre */
    uint16_t *place_of;    /* for each point */
} points;

/* That a place holds a piece, with a twist. */
typedef struct fact {
    unsigned place;
    placement held;
} fact;

/* The width that the points would have. It must be less than NOWHERE to make them. */
size_t points_width(const orbits *orbits);

/* Call points_free() whether or not it succeeds. */
bool points_make(run *run, points *points, const orbits *orbits, const placement *centre);
void points_free(run *run, points *points);

static inline unsigned twists_at(const points *points, unsigned place) {
    return orbit_at(points->orbits, place)->twists;
}

/* The point that a step brings to this one. For a slide, where it takes the blank, or NOWHERE. */
unsigned points_step(const points *points, unsigned step, unsigned point);

/* What is true of a state's image, if the fact is true of the state. */
fact points_map_fact(const points *points, const uint16_t *symmetry, fact fact);
void points_map_state(const points *points, const uint16_t *symmetry, const placement *state,
                      placement *restrict image);

/* Holds a permutation of the steps and of the points to the definition above, and fails the run if
 * it is no symmetry. */
bool points_check_symmetry(run *run, const points *points, const uint16_t *symmetry);

#endif
