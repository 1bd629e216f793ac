/* The vector code for sums of costs. kernels/costs has it for each instruction set. */
#ifndef BREADTH_GRID_COSTS_KERNEL_H
#define BREADTH_GRID_COSTS_KERNEL_H

#include "grid/costs/metric.h"

enum { MOST_LANES = 8, TILES_AROUND = 27, OWN_TILE = TILES_AROUND / 2 };

/* One tile's turn. Those around it are numbered in reading order, as in a cube of 3 a side. */
typedef struct tile_visit {
    point first;                /* cell */
    double *sums[TILES_AROUND]; /* NULL beyond the grid */
    /* The answer: the least sum by which each neighbour can now be improved, or infinity. */
    double offers[TILES_AROUND];
} tile_visit;

typedef struct tile_batch {
    const breadth_grid *grid;
    const metric *metric;
    size_t down, back; /* from a sum to that of the next row, and of the next layer */
    void *stage;       /* of stage_bytes() */
    unsigned count;
    unsigned heading; /* for the kernel's own use */
    tile_visit visits[MOST_LANES];
    const struct tile_batch *next; /* whose tiles are fetched meanwhile */
} tile_batch;

typedef struct sum_tally {
    uint64_t reached;
    double greatest;
} sum_tally;

typedef struct cost_kernel {
    unsigned lanes;
    /* Relaxes up to that many tiles, of which no two touch, until nothing in them changes. */
    void (*relax)(tile_batch *batch);
    /* Infinity for each bit that is set, and NaN for each wall. */
    void (*lay_out)(double *sums, const uint64_t *open, size_t count);
    /* Makes infinity of walls and of sums beyond the limit, and tallies the rest. */
    void (*settle)(double *sums, size_t count, double limit, sum_tally *tally);
    /* For a vector's worth of a field's cells, none on an edge: the first of the metric's steps
     * that is tight and from a lower sum, as trace.h has it, or else -1. */
    void (*find_descents)(const metric *metric, const double *field, size_t first, double *steps);
} cost_kernel;

extern const cost_kernel cost_kernel_portable, cost_kernel_avx2, cost_kernel_avx512;

/* A tile with the halo of cells that touch it. */
static inline size_t stage_cells(unsigned axes) {
    const size_t side = block_side(axes) + 2;
    return axes == 3 ? side * side * side : side * side;
}

static inline size_t stage_bytes(unsigned axes) {
    return 2 * stage_cells(axes) * MOST_LANES * sizeof(double);
}

#endif
