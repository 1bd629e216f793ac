/* Draws a puzzle as a coloured graph whose automorphisms are its symmetries.
 *
 * The first vertices are the steps and the points, and the points of a place form a ring. Where a
 * step brings one point to another, a vertex for that arrow joins the step, the one point, and a
 * twin of the other. A vertex for each face of a piece that has copies joins the points that show
 * it in the centre. */
#ifndef BREADTH_PUZZLE_SYMMETRY_DRAWING_H
#define BREADTH_PUZZLE_SYMMETRY_DRAWING_H

#include "puzzle/symmetry/automorphisms.h"
#include "puzzle/symmetry/points.h"

/* What makes nauty slow. */
typedef struct drawing_size {
    size_t moved_points, arrows;
} drawing_size;

/* Gives up counting once the arrows pass `most_arrows`. */
drawing_size drawing_measure(const points *points, size_t most_arrows);

/* Starts from a zeroed graph. Call drawing_free() whether or not it succeeds. */
bool drawing_make(run *run, const points *points, coloured_graph *drawing);
void drawing_free(run *run, coloured_graph *drawing);

/* Adds a vertex for each point, that joins its twin to the face that a state shows there. Those
 * come last in any order by colour. Only the symmetries that keep the state then remain. */
bool drawing_add_state(run *run, const points *points, const placement *state,
                       coloured_graph *drawing);

/* Leaves only the automorphisms that fix the vertex. */
void drawing_pin(coloured_graph *drawing, size_t vertex);

#endif
