/* The automorphisms of a coloured graph, by nauty (McKay and Piperno, "Practical graph isomorphism,
 * II", 2014). Its headers take names such as `graph`, so only this part includes them. */
#ifndef BREADTH_PUZZLE_SYMMETRY_AUTOMORPHISMS_H
#define BREADTH_PUZZLE_SYMMETRY_AUTOMORPHISMS_H

#include "search/list.h"

/* Undirected, with no loops or repeated edges. */
typedef struct coloured_graph {
    list colours; /* one for each vertex */
    list edges;   /* two vertices each */
} coloured_graph;

/* The order of a group may be too great for a double. */
typedef struct group_order {
    double mantissa;
    int exponent; /* of ten */
} group_order;

typedef struct automorphisms {
    size_t width;         /* set by the caller: only the images of so many vertices are kept */
    uint16_t *generators; /* the earlier ones generate the stabilisers of more vertices */
    size_t count, capacity;
    group_order order;
} automorphisms;

/* The first `width` vertices must share no colour with the rest. nauty cannot be interrupted, and
 * exits if it is refused memory, so keep the graph small. The caller frees the generators. */
bool automorphisms_find(run *run, const coloured_graph *drawing, automorphisms *found);

#endif
