/* A grid as a graph, prepared once for many distance tables.
 *
 * A cell with two neighbours or fewer is removed, and its two are joined by an edge as long as the
 * way through it. That is repeated, so corridors and dead ends vanish, and a perfect maze vanishes
 * whole. What remains is the core, which is cut into square districts that fit the nearest cache.
 */
#ifndef BREADTH_GRID_TABLE_GRAPH_H
#define BREADTH_GRID_TABLE_GRAPH_H

#include "grid/grid.h"

enum {
    TABLES_AT_ONCE = 32,
    /* Also the greatest length of an edge, so that a distance plus a length never overflows. */
    UNREACHED = INT16_MAX / 2,
    CHUNK_CELLS = 8,
    DISTRICT_SIDE = 16
};

/* One node's distance in each table. */
typedef struct node_distances {
    _Alignas(CACHE_LINE) int16_t in[TABLES_AT_ONCE];
} node_distances;

/* A node's edges as they were when it was removed. Those that it lacked lead to the wall. */
typedef struct removed_node {
    uint32_t neighbours[2];
    int16_t lengths[2];
} removed_node;

typedef struct district {
    uint32_t first_node, end_node;
    uint32_t first_adjacent, end_adjacent;
    uint32_t mirrored; /* the district that has this one's turn when rows run from the right */
    bool has_long_edge;
} district;

/* Nodes are numbered: the core by districts, then the removed ones in order of removal, and then
 * one that stands for every wall. Within a district they run from the top left corner, a diagonal
 * at a time, so that none has to wait for the one just before. */
typedef struct table_graph {
    unsigned degree; /* the edges kept for each node of the core */
    uint32_t core_count, wall;
    uint32_t *neighbours;
    int16_t *lengths;
    uint8_t *from_top_right; /* each district's nodes in that other order, counted from its first */
    removed_node *removed;
    district *districts; /* those that have nodes, in reading order */
    uint32_t district_count, *adjacent;
    /* The cells in reading order, eight to a chunk. Those chunks that have open cells are listed by
     * number, with the node of each cell. */
    uint32_t chunk_count, *chunks, (*chunk_nodes)[CHUNK_CELLS];
} table_graph;

/* False, with the run not failed, if the grid is too large to gain by it. The graph starts zeroed,
 * and is freed whatever happens. */
bool table_graph_make(run *run, const breadth_grid *grid, breadth_moves moves, table_graph *graph);
void table_graph_free(run *run, table_graph *graph);

/* Of an open cell, given by its place in reading order. */
uint32_t table_graph_node(const table_graph *graph, uint64_t cell);

/* The vector code for these graphs. */
typedef struct table_kernel {
    /* Passes the starts' distances from removed nodes on to the core. */
    void (*carry_to_core)(const table_graph *graph, node_distances *distances);
    /* Lowers each distance in a district to its neighbours' plus the edge; true if any fell. Bit 0
     * of the order reverses it, and bit 1 mirrors it. */
    bool (*relax)(const table_graph *graph, const district *district, unsigned order,
                  node_distances *distances);
    void (*carry_from_core)(const table_graph *graph, node_distances *distances);
    /* Writes table t's chunks side by side from packed + t * pitch, with -1 where unreached, and
     * finds each table's cells and depth. */
    void (*transpose)(const table_graph *graph, const node_distances *distances, int16_t *packed,
                      size_t pitch, uint32_t states[TABLES_AT_ONCE], node_distances *depths);
    /* Puts one table's chunks in their places, and leaves the rest of its cells alone. */
    void (*unpack)(const table_graph *graph, const int16_t *packed, void *table, size_t bytes_each,
                   size_t cells);
} table_kernel;

#endif
