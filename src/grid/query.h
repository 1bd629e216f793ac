/* What a caller asks of a grid: checking it, and going through its ends. */
#ifndef BREADTH_GRID_QUERY_H
#define BREADTH_GRID_QUERY_H

#include "grid/storage/grid.h"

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

static inline box grid_box(const breadth_grid *grid, breadth_rectangle rectangle) {
    return (box){grid_point(grid, rectangle.first), grid_point(grid, rectangle.last)};
}

enum { GRID_FIELDS = BREADTH_WANT_DISTANCES | BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS };

static inline bool query_has_lengths(const breadth_grid_query *query) {
    return query->euclidean || query->spacing[0] != 0 || query->want & BREADTH_WANT_TORTUOSITY;
}

/* Whether it is answered by lengths or costs. */
static inline bool query_is_weighted(const breadth_grid *grid, const breadth_grid_query *query) {
    return query_has_lengths(query) || grid->costs.bytes_each;
}

/* A cell's size along the stored layers, rows and columns. */
typedef struct cell_sides {
    double along[3];
} cell_sides;

/* The spacing is as a query's. */
bool grid_check_spacing(run *run, breadth_shape shape, const double spacing[3]);
cell_sides grid_cell_sides(breadth_shape shape, const double spacing[3]);

/* The axis is among the shape's own. */
uint64_t shape_side(breadth_shape shape, unsigned axis);
breadth_rectangle shape_face(breadth_shape shape, unsigned axis, bool last);

typedef struct spelt {
    char text[160];
} spelt;

/* For messages. */
spelt spelt_cell(breadth_shape shape, breadth_cell cell);

/* Copies the caller's query, and checks it. */
bool grid_accept_query(run *run, const breadth_grid *grid, const breadth_grid_query *given,
                       breadth_grid_query *query);

/* Takes some of a row's cells: bit i is the one i columns on from `first`. That is a multiple of 8,
 * and may be before the cells. */
typedef bool ends_visitor(void *context, point first, uint64_t cells);

/* Visits the open cells among the ends, perhaps more than once. */
bool ends_visit(run *run, const breadth_grid *grid, query_ends ends, ends_visitor *visit,
                void *context);

/* What is known of the open cells among them. */
typedef struct grid_ends {
    query_ends given;
    point first; /* the first that was given */
    bool several;
    unsigned colours; /* a bit for each; so 0 if there are no cells */
    box bounds;
} grid_ends;

/* Also warns of listed ends on walls. */
bool ends_survey(run *run, const breadth_grid *grid, query_ends given, grid_ends *ends);

#endif
