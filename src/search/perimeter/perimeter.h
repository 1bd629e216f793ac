/* The goal's side of a search, made once for a batch of queries that all have that goal (Dillenburg
 * and Nelson, "Perimeter search", 1994). It is made deeper than one query could repay, so that each
 * has little left to do. A query that it does not soon answer is searched as usual. */
#ifndef BREADTH_SEARCH_PERIMETER_PERIMETER_H
#define BREADTH_SEARCH_PERIMETER_PERIMETER_H

#include "search/perimeter/distances.h"
#include "search/space.h"

typedef struct perimeter {
    graph *graph;
    distance_table table;
    uint64_t memory;
} perimeter;

/* Leaves the graph NULL unless the queries repay one. It fails the run only if it is cancelled. */
bool perimeter_make(run *run, perimeter *perimeter, const breadth_space *space,
                    const breadth_space_query *queries, size_t count);
void perimeter_free(perimeter *perimeter);

/* Appends the keys, in the perimeter's graph, of the query's path; or nothing. */
bool perimeter_find_path(run *run, const perimeter *perimeter, const breadth_space_query *query,
                         list *path);

#endif
