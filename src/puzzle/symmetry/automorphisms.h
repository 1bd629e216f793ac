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

/* Roughly, since it may be too great for a double; and exactly, as an odd number times a power of
 * two, but only modulo 2^64. */
typedef struct group_order {
    double mantissa;
    int exponent; /* of ten */
    uint64_t odd;
    int twos;
} group_order;

/* The index of a subgroup. */
double order_ratio(group_order group, group_order subgroup);
/* The same exactly, if it is below 2^63, and otherwise UINT64_MAX. */
uint64_t order_quotient(group_order group, group_order subgroup);

typedef struct automorphisms {
    /* The caller sets these two. Generators keep the images of so many vertices, or are not kept.
     */
    size_t width;
    /* Optional: receives the vertices, colour by colour, in an order that makes any graphs which
     * are isomorphic equal. */
    int *canonical_order;

    uint16_t *generators; /* the earlier ones generate the stabilisers of more vertices */
    size_t count, capacity;
    group_order order;
} automorphisms;

/* What nauty may spend on one graph, as its vertices times the nodes of the search tree. A few
 * graphs would take it exponential time. */
typedef enum patience { PATIENCE_BRIEF = 1 << 22, PATIENCE_LONG = 1 << 28 } patience;

/* Canonical orders may change with it. */
unsigned automorphisms_version(void);

/* The first `width` vertices must share no colour with the rest. nauty does not poll, and
 * exits if it is refused memory, so keep the graph small. Any thread may call this. The caller
 * frees the generators. Past its patience it is false, and if that was long, it fails the run. */
bool automorphisms_find(run *run, const coloured_graph *drawing, patience patience,
                        automorphisms *found);

#endif
