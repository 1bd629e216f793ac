/* Tells whether a cell is among a query's open starts, or its goals. */
#ifndef BREADTH_GRID_COSTS_END_SET_H
#define BREADTH_GRID_COSTS_END_SET_H

#include "grid/query.h"

typedef struct end_set {
    box bounds;
    uint64_t *bits; /* for the cells of the bounds, in reading order; NULL if there is one end */
} end_set;

/* There is at least one. */
bool end_set_make(run *run, const breadth_grid *grid, const grid_ends *ends, end_set *set);
void end_set_free(run *run, end_set *set);

static inline point box_size(box cells) {
    return point_minus(point_plus(cells.last, (point){1, 1, 1}), cells.first);
}

static inline bool end_set_has(const end_set *set, point cell) {
    const point first = set->bounds.first, last = set->bounds.last;
    if (cell.col - first.col > last.col - first.col ||
        cell.row - first.row > last.row - first.row ||
        cell.layer - first.layer > last.layer - first.layer)
        return false;
    return !set->bits ||
           line_has(set->bits, point_index(point_minus(cell, first), box_size(set->bounds)));
}

#endif
