/* One query on a grid, and the strategies that answer it. */
#ifndef BREADTH_GRID_SEARCH_H
#define BREADTH_GRID_SEARCH_H

#include "core/levels.h"
#include "grid/answer.h"
#include "grid/flood.h"
#include "grid/query.h"

struct breadth_workspace {
    flood floods[2]; /* from the starts, and from the goals */
};

/* What the library decides for itself, and tests decide otherwise. */
typedef struct grid_tactics {
    const kernel *kernel;   /* NULL: as the options say */
    bool skip_direct;       /* do not try direct_search() */
    uint64_t narrow_levels; /* the levels that 32-bit distances can hold */
    bool bound_eagerly;     /* however near the ends, and with no slack at first: see bound.h */
} grid_tactics;

#define USUAL_TACTICS ((grid_tactics){.narrow_levels = INT32_MAX})

/* The open cells among a query's starts or goals. */
typedef struct ends {
    breadth_cell *cells;
    size_t count;
} ends;

typedef struct grid_search {
    run *run;
    const breadth_grid *grid;
    breadth_grid_query query;
    grid_tactics tactics;
    ends starts, goals; /* not empty, but for the goals when exploring */
    breadth_workspace *workspace;
    level_loop loop;
    grid_answer *answer;
} grid_search;

/* The workspace is optional, and takes the place of the query's. */
breadth_status grid_search_with(grid_tactics tactics, breadth_workspace *workspace,
                                const breadth_grid *grid, const breadth_grid_query *query,
                                const breadth_options *options, breadth_result **result,
                                breadth_error *error);

/* Floods from the starts until nothing is left. */
void explore_search(grid_search *search);

/* Looks for a path that never moves away from the goal, near the straight line to it. If it finds
 * none, it has cost time in proportion to that line, and returns false. */
bool direct_search(grid_search *search);

/* Floods from the starts and the goals until they meet. */
void meet_search(grid_search *search);

static inline flood_setup search_flood_setup(const grid_search *search) {
    return (flood_setup){.run = search->run,
                         .kernel = search->tactics.kernel,
                         .grid = search->grid,
                         .moves = search->query.moves,
                         .planes = PLANES_TO_SEARCH};
}

#endif
