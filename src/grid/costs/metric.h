/* What each step of one query costs. */
#ifndef BREADTH_GRID_COSTS_METRIC_H
#define BREADTH_GRID_COSTS_METRIC_H

#include "grid/query.h"

/* Sets of axes, as point_part_way() takes them. */
enum { ALONG_COLS = 1, ALONG_ROWS = 2, ALONG_LAYERS = 4, AXIS_SETS = 8 };

typedef struct metric_step {
    unsigned move;
    uint32_t passes; /* a bit for each other step whose cell must be open for this one */
    size_t offset;   /* in reading order */
    double length;
} metric_step;

/* Whose cost a step is charged, as the search takes it. */
typedef enum charging { BY_LENGTH, BY_CELL_ENTERED, BY_CELL_LEFT, BY_MEAN } charging;

typedef struct metric {
    charging charging;
    breadth_moves moves;
    cost_values costs;            /* of the grid, or none */
    double lengths[AXIS_SETS];    /* of a move along those axes */
    metric_step steps[ALL_MOVES]; /* those that the grid has room for, straight ones first */
    unsigned step_count;
    double least_charge, least_step, greatest_step;
    bool may_overflow;
    double limit; /* max_cost, or else the greatest double */
} metric;

/* The query has been accepted. */
void metric_init(metric *metric, const breadth_grid *grid, const breadth_grid_query *query);

/* Of a step between two open cells, given in reading order. */
static inline double metric_cost(const metric *metric, double length, size_t from, size_t to) {
    const cost_values *costs = &metric->costs;
    if (metric->charging == BY_LENGTH) return length;
    if (metric->charging != BY_MEAN)
        return length * cost_at(costs, metric->charging == BY_CELL_LEFT ? from : to);
    return length * (cost_at(costs, from) / 2 + cost_at(costs, to) / 2);
}

#endif
