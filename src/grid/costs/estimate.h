/* A lower bound on the cost from a cell to the goals, by which a search looks their way first (A*).
 *
 * It is the cost if there were no walls and every cell were the cheapest. */
#ifndef BREADTH_GRID_COSTS_ESTIMATE_H
#define BREADTH_GRID_COSTS_ESTIMATE_H

#include "grid/costs/metric.h"

/* Zeroed, it is always 0. */
typedef struct estimate {
    bool is_used;
    box goals;
    double spans[AXIS_SETS]; /* the least cost of advancing one cell along those axes */
} estimate;

estimate estimate_for(const metric *metric, const grid_ends *goals);

/* Moves along all the axes that it can for as long as it can, which is the shortest way. */
static inline double estimate_from(unsigned axes, const estimate *estimate, box cells) {
    if (!estimate->is_used) return 0;
    const double *spans = estimate->spans;
    point gap = gap_between(cells, estimate->goals);
    double sum = 0;
    if (axes == 3) {
        const uint64_t all = least_of(gap.layer, least_of(gap.row, gap.col));
        gap = (point){gap.layer - all, gap.row - all, gap.col - all};
        const uint64_t with_rows = least_of(gap.layer, gap.row),
                       with_cols = least_of(gap.layer, gap.col);
        gap = (point){gap.layer - with_rows - with_cols, gap.row - with_rows, gap.col - with_cols};
        sum = (double)(int64_t)all * spans[AXIS_SETS - 1] +
              (double)(int64_t)with_rows * spans[ALONG_LAYERS | ALONG_ROWS] +
              (double)(int64_t)with_cols * spans[ALONG_LAYERS | ALONG_COLS] +
              (double)(int64_t)gap.layer * spans[ALONG_LAYERS];
    }
    const uint64_t both = least_of(gap.row, gap.col);
    return sum + (double)(int64_t)both * spans[ALONG_ROWS | ALONG_COLS] +
           (double)(int64_t)(gap.row - both) * spans[ALONG_ROWS] +
           (double)(int64_t)(gap.col - both) * spans[ALONG_COLS];
}

#endif
