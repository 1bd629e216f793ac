/* One search through a graph, from one end or both. */
#ifndef BREADTH_SEARCH_SEARCH_H
#define BREADTH_SEARCH_SEARCH_H

#include "search/space.h"
#include "search/store.h"
#include "search/table/table.h"

typedef struct side {
    uint64_t depth;
    uint64_t states; /* in the frontier, over all ranks */
    uint64_t spent;  /* on the levels so far */
    uint64_t cost;   /* of the next */
    bool pruned;     /* max_length has hidden a state */
} side;

typedef struct search {
    run *run;
    level_loop loop;
    const breadth_space *space;
    const breadth_space_query *query;
    graph *graph;
    store *store; /* freed before the answer is built */
    table *table; /* takes the place of the store, if it is better */
    side sides[2];
    bool keep_history;
    history histories[2];
    list met; /* this rank's keys where the two sides met, or the goals that were recognised */
    struct checkpoint *checkpoint; /* or NULL */
} search;

static inline direction last_side(const search *search) {
    return search->loop.exploring ? FORWARD : BACKWARD;
}

/* Whether to explore in a table from where the loop has come to. A table only counts, and cannot be
 * divided among ranks. */
static inline bool search_wants_table(const search *search, const level_loop *loop) {
    const numbering *numbering = search->graph->numbering;
    return numbering && loop->exploring && !search->table && !search->keep_history &&
           !loop->cluster && table_is_better(numbering, loop);
}

/* Gives up the store for an empty table. */
static inline bool search_move_to_table(search *search) {
    search->store->kind->free(search->store);
    search->store = NULL;
    search->table = table_open(search->run, search->graph->numbering);
    return search->table;
}

#endif
