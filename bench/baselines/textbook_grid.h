/* The search that breadth's grid search is measured against. */
#ifndef BREADTH_BENCH_BASELINES_TEXTBOOK_GRID_H
#define BREADTH_BENCH_BASELINES_TEXTBOOK_GRID_H

#include "trial.h"

#include <breadth/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A byte a cell, non-zero where open, with a border of walls. */
typedef struct byte_grid {
    uint8_t *cells;
    size_t height, width; /* with the border */
    size_t layers;        /* 0 if flat; else there is a layer of walls before them, and one after */
} byte_grid;

static inline size_t byte_grid_index(const byte_grid *grid, breadth_cell cell) {
    const size_t borders = grid->layers ? grid->height + cell.row / (grid->height - 2) * 2 : 0;
    return (borders + cell.row + 1) * grid->width + cell.col + 1;
}

static inline size_t byte_grid_size(const byte_grid *grid) {
    return (grid->layers ? grid->layers + 2 : 1) * grid->height * grid->width;
}

/* A queue of cells and a byte a cell for those seen. It stops at the goal, if there is one. In a
 * volume, moves are straight or cut corners. */
trial textbook_grid_search(const byte_grid *grid, const breadth_grid_query *query);

#ifdef __cplusplus
}
#endif

#endif
