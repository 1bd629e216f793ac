/* A grid as a graph, prepared once for many fields.
 *
 * A cell with two neighbours or fewer is removed, and its two are joined by an edge as long as the
 * way through it. That is repeated, so corridors and dead ends vanish, and a perfect maze vanishes
 * whole. What remains is the core, which is cut into square tiles that fit the nearest cache.
 */
#ifndef BREADTH_GRID_FIELDS_CONTRACTION_H
#define BREADTH_GRID_FIELDS_CONTRACTION_H

#include "grid/storage/grid.h"

enum {
    FIELDS_AT_ONCE = 32,
    /* Also the greatest length of an edge, so that a distance plus a length never overflows. */
    UNREACHED = INT16_MAX / 2,
    OCTET = 8,
    CORE_TILE_SIDE = 16
};

/* One node's distance in each field. */
typedef struct node_distances {
    _Alignas(CACHE_LINE) int16_t in[FIELDS_AT_ONCE];
} node_distances;

/* A node's edges as they were when it was removed. Those that it lacked lead to the wall. */
typedef struct removed_node {
    uint32_t neighbours[2];
    int16_t lengths[2];
} removed_node;

typedef struct core_tile {
    uint32_t first_node, end_node;
    uint32_t first_adjacent, end_adjacent;
    uint32_t mirrored; /* the tile that has this one's turn when rows run from the right */
    bool has_long_edge;
} core_tile;

/* Nodes are numbered: the core by tiles, then the removed ones in order of removal, and then
 * one that stands for every wall. Within a tile they run from the top left corner, a diagonal
 * at a time, so that none has to wait for the one just before. */
typedef struct contraction {
    unsigned degree; /* the edges kept for each node of the core */
    uint32_t core_count, wall;
    uint32_t *neighbours;
    int16_t *lengths;
    uint8_t *from_top_right; /* each tile's nodes in that other order, counted from its first */
    removed_node *removed;
    core_tile *tiles; /* those that have nodes, in reading order */
    uint32_t tile_count, *adjacent;
    /* The cells in reading order, eight to an octet. Those octets that have open cells are listed
     * by number, with the node of each cell. */
    uint32_t octet_count, *octets, (*octet_nodes)[OCTET];
} contraction;

/* False, with the run not failed, if the grid is too large to gain by it. The graph starts zeroed,
 * and is freed whatever happens. */
bool contraction_make(run *run, const breadth_grid *grid, breadth_moves moves, contraction *graph);
void contraction_free(run *run, contraction *graph);

/* Of an open cell, given by its place in reading order. */
uint32_t contraction_node(const contraction *graph, uint64_t cell);

/* The vector code for these graphs. */
typedef struct group_kernel {
    /* Passes the starts' distances from removed nodes on to the core. */
    void (*carry_to_core)(const contraction *graph, node_distances *distances);
    /* Lowers each distance in a tile to its neighbours' plus the edge; true if any fell. Bit 0
     * of the order reverses it, and bit 1 mirrors it. */
    bool (*relax)(const contraction *graph, const core_tile *tile, unsigned order,
                  node_distances *distances);
    void (*carry_from_core)(const contraction *graph, node_distances *distances);
    /* Writes field t's octets side by side from packed + t * pitch, with -1 where unreached, and
     * finds each field's cells and depth. */
    void (*transpose)(const contraction *graph, const node_distances *distances, int16_t *packed,
                      size_t pitch, uint32_t states[FIELDS_AT_ONCE], node_distances *depths);
    /* Puts one field's octets in their places, and leaves the rest of its cells alone. */
    void (*unpack)(const contraction *graph, const int16_t *packed, void *field, size_t bytes_each,
                   size_t cells);
} group_kernel;

extern const group_kernel group_kernel_portable, group_kernel_avx2, group_kernel_avx512;

#endif
