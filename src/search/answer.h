/* What a result of a search of a space holds besides its counts. */
#ifndef BREADTH_SEARCH_ANSWER_H
#define BREADTH_SEARCH_ANSWER_H

#include "search/paths/path_map.h"

#include <breadth/space.h>

typedef struct answer {
    unsigned want;
    size_t state_bytes;
    text text;
    const char **path; /* into the text: steps + 1 strings, or without a path only the two ends */
    size_t path_count;
    text move_text;
    const char **moves; /* into that */
    path_map map;
    /* For distances and edges. */
    history history;
    graph *graph;
} answer;

bool answer_needs_history(const breadth_space *space, const breadth_space_query *query);

/* Collective: gives the search's result its answer, which may take memory from the search. */
void answer_build(search *search, unsigned want);

/* NULL unless the result is that of a finished search of a space. */
const answer *answer_of(const breadth_result *result);

#endif
