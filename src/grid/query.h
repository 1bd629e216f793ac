/* What a caller asks of a grid: checking it, and going through its ends. */
#ifndef BREADTH_GRID_QUERY_H
#define BREADTH_GRID_QUERY_H

#include "grid/grid.h"

/* A query's starts, or its goals. */
typedef struct query_ends {
    const char *role;
    const breadth_cell *cells;
    size_t count;
    breadth_region region;
} query_ends;

static inline query_ends query_starts(const breadth_grid_query *query) {
    return (query_ends){"start", query->starts, query->start_count, query->start_region};
}

static inline query_ends query_goals(const breadth_grid_query *query) {
    return (query_ends){"goal", query->goals, query->goal_count, query->goal_region};
}

/* Whether any are named, though all may be walls. */
static inline bool ends_given(query_ends ends) {
    return ends.count || ends.region.rectangle_count || ends.region.mask;
}

/* The rows and the columns that lie between two rectangles' nearest cells. */
static inline breadth_cell gap_between(breadth_rectangle a, breadth_rectangle b) {
    const uint64_t top = most_of(a.first.row, b.first.row),
                   left = most_of(a.first.col, b.first.col);
    return (breadth_cell){top - least_of(top, least_of(a.last.row, b.last.row)),
                          left - least_of(left, least_of(a.last.col, b.last.col))};
}

/* Copies the caller's query over the defaults, and checks it. */
bool grid_accept_query(run *run, const breadth_grid *grid, const breadth_grid_query *given,
                       breadth_grid_query *query);

/* Takes some of a row's cells: bit i is column 64 * word + i. */
typedef bool ends_visitor(void *context, uint64_t row, size_t word, uint64_t cells);

/* Visits the open cells among the ends, perhaps more than once. Warns of listed ones on walls. */
bool ends_visit(run *run, const breadth_grid *grid, query_ends ends, ends_visitor *visit,
                void *context);

#endif
