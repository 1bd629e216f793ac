/* What a result of a string search holds besides its counts. */
#ifndef BREADTH_STRINGS_ANSWER_H
#define BREADTH_STRINGS_ANSWER_H

#include "strings/engine.h"

#include <breadth/strings.h>

/* The states that lie on a shortest path, and the steps between them. The starts come first, in
 * byte order, and so do each state's successors. */
typedef struct path_map {
    text text;
    list spellings;   /* where each state's string begins */
    list first_steps; /* where each state's successors begin in `steps`, and one more */
    list steps;
    size_t start_count;
} path_map;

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

/* trace.c. The first is collective: it appends the keys of one shortest path, from the start. */
bool trace_path(engine *engine, list *keys);
bool trace_map(engine *engine, path_map *map);

#endif
