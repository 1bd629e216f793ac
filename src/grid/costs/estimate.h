/* A lower bound on the cost from a cell to the goals, by which a search looks their way first (A*).
 *
 * It is the cost if there were no walls and every cell were the cheapest. For a batch of pairs,
 * landmarks sharpen it (Goldberg and Harrelson, 2005): no way from a cell to the goal costs less
 * than the difference of their sums from a landmark. */
#ifndef BREADTH_GRID_COSTS_ESTIMATE_H
#define BREADTH_GRID_COSTS_ESTIMATE_H

#include "grid/costs/metric.h"

enum { LANDMARKS = 8 };

typedef struct landmark_sums {
    float from[LANDMARKS];
} landmark_sums;

typedef struct landmarks {
    metric metric;
    landmark_sums *sums; /* for each cell in reading order; 0 where they do not reach */
    double error;        /* of a difference of two */
} landmarks;

/* Zeroed, it is always 0. */
typedef struct estimate {
    bool is_used;
    box goals;
    double spans[AXIS_SETS];    /* the least cost of advancing one cell along those axes */
    const landmarks *landmarks; /* optional */
    landmark_sums at_goal;
    float backward; /* -1, or 0 if a step's cost depends on its direction */
} estimate;

/* A hair under 1. Then a cell's key is above that of the one before it, whatever the rounding, and
 * equally good ways are not gone over again for the sake of a last bit. */
static const double ESTIMATE_TRUSTED = 1 - 0x1p-12;

/* The landmarks are optional, and are used only if they suit the query. */
estimate estimate_for(const breadth_grid *grid, const metric *metric, const grid_ends *goals,
                      const landmarks *landmarks);

/* Moves along all the axes that it can for as long as it can, which is the shortest way. */
static inline double estimate_from_box(unsigned axes, const estimate *estimate, box cells) {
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

/* `index` is the cell's, in reading order. */
static inline double estimate_from_cell(unsigned axes, const estimate *estimate, point cell,
                                        size_t index) {
    const double unwalled = estimate_from_box(axes, estimate, (box){cell, cell});
    if (!estimate->landmarks) return unwalled;
    const float *here = estimate->landmarks->sums[index].from;
    float gaps[LANDMARKS];
    for (unsigned i = 0; i < LANDMARKS; i++) {
        const float onward = estimate->at_goal.from[i] - here[i],
                    back = onward * estimate->backward;
        gaps[i] = onward > back ? onward : back;
    }
    for (unsigned half = LANDMARKS / 2; half; half /= 2)
        for (unsigned i = 0; i < half; i++)
            gaps[i] = gaps[i] > gaps[i + half] ? gaps[i] : gaps[i + half];
    return higher_of((gaps[0] - estimate->landmarks->error) * ESTIMATE_TRUSTED, unwalled);
}

#endif
