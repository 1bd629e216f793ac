/* Where a search keeps its states, and how it makes the next level of them. The driver (rounds.c)
 * decides which side grows and what each level proves; a store does the work.
 *
 * A side begins with put() and close_level(), which give it a frontier. Each advance() then
 * replaces that by the next level. To save a side, read() both kinds of state, or go through its
 * history. To restore it, put() the frontier, then all that were seen, and close the level; or with
 * a history, put and close each level in turn.
 *
 * Only the calling thread uses these. One that is collective makes the same calls on every rank of
 * the loop's cluster, whatever has failed, and returns the same on all. */
#ifndef BREADTH_SEARCH_STORE_STORE_H
#define BREADTH_SEARCH_STORE_STORE_H

#include "core/levels.h"
#include "search/graph.h"
#include "search/history.h"

/* A new level, over all ranks. */
typedef struct tally {
    uint64_t states;  /* as the graph weighs them */
    uint64_t classes; /* the keys */
    uint64_t met;     /* keys that the other side has, or that is_goal() accepts */
    bool pruned;      /* max_length hid a successor */
} tally;

/* What will become of a new level. A store may always do more than is asked. */
typedef enum level_use {
    LEVEL_EXPANDED,
    LEVEL_COUNTED, /* only has_more() follows */
    LEVEL_MET,     /* only its states that meet matter, and `states` must count no others */
    /* The same for a graph with no is_goal(), but the side stays as it was, history and all. If any
     * states meet, nothing but free() follows. */
    LEVEL_PROBED
} level_use;

typedef enum state_kind {
    STATES_FRONTIER,
    /* The frontier and all before it; in a symmetric or graded graph, only as many levels as
       matter. */
    STATES_SEEN,
    STATES_LAST /* for read() alone: the frontier, or if that is empty, the level before */
} state_kind;

/* Takes `count` keys, of `words` words in all. Returns false once it has failed the run. */
typedef bool key_visitor(void *context, const uint64_t *keys, size_t count, size_t words);

typedef struct store store;

typedef struct store_kind {
    /* Adds states, and ignores those that the side has. All ranks are given all of them, and each
     * keeps its own. */
    bool (*put)(store *store, direction way, state_kind kind, const uint64_t *keys, size_t words);
    /* Collective: makes the frontier of the states that were put as such. */
    bool (*close_level)(store *store, direction way, tally *tally);
    /* The threads that the side's next level could use, from team_width(). */
    unsigned (*width)(store *store, direction way);
    /* Collective: makes the next level on `width` threads of a held team. */
    bool (*advance)(store *store, direction way, unsigned width, level_use use, tally *tally);
    /* Collective: whether the forward frontier has a successor that is new or hidden by
     * max_length. Nothing but free() follows. */
    bool (*has_more)(store *store, unsigned width);
    /* Collective: the graph's cost() of the frontier, which has so many states. It may be judged
     * from a sample, but not depend on threads or ranks. Unused without goals or a cost(). */
    bool (*cost)(store *store, direction way, uint64_t states, uint64_t *cost);
    /* Gives this rank's states in no order, a few thousand at a time, and allocates nothing. If
     * the store is `recoverable`, this works even after a level has failed, and ignores that
     * level; nothing but read() and free() may then follow. */
    bool (*read)(store *store, direction way, state_kind kind, key_visitor *visit, void *context);
    /* If it is set, the states are on disk, and read() may allocate. This gives their blocks. */
    bool (*read_blocks)(store *store, direction way, state_kind kind, block_visitor *visit,
                        void *context);
    /* Frees the store, but not what its plan points to. */
    void (*free)(store *store);
} store_kind;

/* What the driver asks of a store. */
typedef struct store_plan {
    level_loop *loop; /* for the run, the cluster, max_steps, and whether it is exploring */
    const graph *graph;
    history *histories;   /* NULL, or one a side, to which the store adds each level */
    list *met;            /* to which it appends the keys of this rank's states that meet */
    bool recoverable;     /* see read() */
    const char *spill;    /* NULL, or a folder for what does not fit in memory */
    bool keep_last_level; /* see store_last_level() */
    /* Optional, and collective: the states are about to move, and cannot be read for a while. */
    void (*before_moving)(void *context);
    void *context;
} store_plan;

/* The first member of each kind's own struct. */
struct store {
    const store_kind *kind;
    store_plan plan;
};

/* A store that moves from kind to kind as the search grows, and keeps the result's `storage`
 * current. If memory stops it, the message says how much would do. NULL if the run has failed. */
store *store_open(const store_plan *plan);
/* Once exploring has ended, in one process: gives an empty history a level for each that the loop
 * has counted. The last has its keys, and the others none. Nothing but free() follows. */
bool store_last_level(store *store, history *history);

#endif
