/* Checks of a result's parts that are the same for steps and for costs. */
#ifndef BREADTH_GRID_VERIFY_CLAIMS_H
#define BREADTH_GRID_VERIFY_CLAIMS_H

#include "grid/verify/checker.h"

typedef struct path_ends {
    breadth_cell from, to;
} path_ends;

/* That the outcome of a search with goals is right, and if it is found, that its ends were asked
 * for. False unless it is found, too. */
bool check_outcome(checker *checker, bool reachable, bool limited, bool within_limit,
                   path_ends *ends);

/* Whether the ends could have been no others. */
bool has_one_pair(const breadth_grid_query *query);

/* That it is made of as many legal steps as the result says, and joins the ends. */
bool check_path(checker *checker, path_ends ends);

/* That the result is an exploration with the directions and the nearest starts that were wanted,
 * and that those are right at each start. Leaves no cell chosen. */
bool check_starts(checker *checker, query_ends starts);

/* Whether the directions and the nearest starts, where there are any, agree that the way back from
 * a cell is by this neighbour. */
bool leads_back(const checker *checker, breadth_voxel cell, breadth_voxel neighbour);

/* That the cells that are not among these have no direction and no nearest start. */
bool check_unreached(checker *checker, const uint8_t *reached);

#endif
