/* Recovers paths. No state knows its parent, so a trace starts where the two sides met and walks
 * back through each side's levels, keeping the states that are one step from those it has. */
#ifndef BREADTH_SEARCH_PATHS_TRACE_H
#define BREADTH_SEARCH_PATHS_TRACE_H

#include "search/key_set.h"
#include "search/search.h"

/* Collective: appends the keys of one shortest path, from the start. */
bool trace_path(search *search, list *keys);

typedef struct tracer {
    search *search;
    run *run;
    size_t key_bits;
    successors out;
    key_set nearby; /* the states in hand, or their neighbours */
    key_set chosen;
    list links;
    list block; /* for reading levels */
    size_t work;
} tracer;

tracer tracer_new(search *search);

/* Returns a list of keys for each number of steps from the start: those on any shortest path, or
 * on one. Look at the run for failures. */
list *trace_layers(tracer *tracer, bool all);

/* Fills `links` with the numbers that the key's neighbours have in a key_set, perhaps repeated. */
bool tracer_find_links(tracer *tracer, direction way, const uint64_t *key, key_set *among);

/* Counts one short step of work. */
bool tracer_poll(tracer *tracer);

/* Frees the tracer and its layers, and returns run_ok(). */
bool tracer_finish(tracer *tracer, list *layers);

#endif
