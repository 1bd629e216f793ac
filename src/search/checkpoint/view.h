/* All that a checkpoint knows of a search. */
#ifndef BREADTH_SEARCH_CHECKPOINT_VIEW_H
#define BREADTH_SEARCH_CHECKPOINT_VIEW_H

#include "search/space.h"
#include "search/store/store.h"

/* How far the starts' side, or the goals', has come. */
typedef struct side {
    uint64_t depth;
    uint64_t states; /* the keys in the frontier, over all ranks */
    uint64_t spent;  /* on the levels so far */
    uint64_t cost;   /* of the next */
    bool pruned;     /* max_length has hidden a state */
} side;

typedef struct search_view {
    level_loop *loop;
    const breadth_space *space;
    const breadth_space_query *query;
    graph *graph;
    store *store; /* from store_open() */
    side *sides;  /* two */
} search_view;

static inline direction last_side(const search_view *search) {
    return search->loop->exploring ? FORWARD : BACKWARD;
}

#endif
