/* Kruskal's algorithm on one piece of a maze, which may leave some walls for the whole to decide.
 */
#ifndef BREADTH_GRID_GENERATE_FOREST_H
#define BREADTH_GRID_GENERATE_FOREST_H

#include "grid/generate/generator.h"

/* A wall between two nodes. Its weight is the draw of its number. */
typedef struct forest_edge {
    uint64_t wall;
    uint32_t ends[2];
} forest_edge;

typedef struct forest {
    const generator *generator;
    unsigned member;
    /* Nodes below `terminals` also have walls outside this piece. */
    uint32_t nodes, terminals;
    forest_edge *edges; /* the caller's to fill */
    forest_edge *sorted;
    uint32_t *bucket_starts, *parents;
} forest;

/* Makes room for the nodes and `edges`. Release the forest even if this fails. */
bool forest_reserve(forest *forest, size_t edges);
void forest_release(forest *forest);

/* Opens those of the first `count` edges that must be in the whole maze's tree. Those that only
 * may be are left at the front, as edges between terminals; returns how many they are. */
size_t forest_grow(forest *forest, size_t count);

#endif
