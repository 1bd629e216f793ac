/* What a result of a string search holds besides its counts. */
#ifndef BREADTH_STRINGS_ANSWER_H
#define BREADTH_STRINGS_ANSWER_H

#include "strings/path_map.h"

#include <breadth/strings.h>

typedef struct answer {
    text text;
    const char **path; /* into the text: steps + 1 strings, or without a path only the two ends */
    size_t path_count;
    bool has_path;
    path_map map;
    /* For distances. */
    history history;
    arena *arena;
    graph *graph;
} answer;

bool answer_needs_history(const breadth_space_query *query);

/* Collective: gives the engine's result its answer, which may take memory from the engine. */
void answer_build(engine *engine, unsigned want);

/* NULL unless the result is that of a finished search of strings. */
const answer *answer_of(const breadth_result *result);

#endif
