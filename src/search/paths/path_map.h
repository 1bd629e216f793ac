/* The states that lie on a shortest path, and the steps between them. The starts come first, in
 * byte order, and so do each state's successors. */
#ifndef BREADTH_SEARCH_PATHS_PATH_MAP_H
#define BREADTH_SEARCH_PATHS_PATH_MAP_H

#include "search/search.h"

typedef struct path_map {
    text text;
    size_t state_bytes; /* as in the space */
    list spellings;     /* where each state's string begins */
    list first_steps;   /* where each state's successors begin in `steps`, and one more */
    list steps;
    size_t start_count;
} path_map;

/* The search has found a path, and has kept its history. */
bool path_map_build(search *search, path_map *map);
void path_map_free(path_map *map);

#endif
