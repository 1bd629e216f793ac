/* The starts and goals of a query of rules. */
#ifndef BREADTH_STRINGS_ENDS_H
#define BREADTH_STRINGS_ENDS_H

#include "strings/space.h"

typedef struct string_ends {
    text text;        /* the starts, then the goals, normalised */
    size_t counts[2]; /* by direction */
} string_ends;

/* Leaves out those that are longer than max_length, with a warning, and tells the graph so. The
 * caller frees the text. */
bool ends_read(run *run, const breadth_space *space, const breadth_space_query *query, graph *graph,
               string_ends *ends);

#endif
