/* What every kind of space gives the search. Each kind's struct begins with a breadth_space. */
#ifndef BREADTH_SEARCH_SPACE_H
#define BREADTH_SEARCH_SPACE_H

#include "search/graph.h"

#include <breadth/space.h>

/* How the verifier steps from state to state, in the form that callers see. */
typedef struct plain_steps {
    run *run;
    const breadth_space *space;
    uint64_t max_length;
    const text *starts; /* for plain_begin(): those within max_length, back to back */
    text successors;
    size_t calls;  /* for the space to pace its polling by */
    void *context; /* the space's own */
} plain_steps;

typedef struct space_kind {
    /* Reads the query's ends, and refuses those that are no states. NULL if the run has failed. */
    graph *(*make_graph)(run *run, const breadth_space *space, const breadth_space_query *query);
    /* A hash of all that defines the space, by which ranks and checkpoints know it. It is stored,
     * so it must be the same on every machine and in every release. */
    uint64_t (*fingerprint)(const breadth_space *space);
    /* Frees the whole struct. */
    void (*free)(breadth_space *space);

    /* The rest serves the verifier, and shares no code with the graph. */

    /* Appends the query's starts, then its goals, as the graph would spell them. */
    bool (*normal_ends)(run *run, const breadth_space *space, const breadth_space_query *query,
                        text *ends);
    /* Appends a state's successors to the steps', perhaps with repeats. Sets `*pruned` if
     * max_length hid any. */
    bool (*plain_successors)(plain_steps *steps, const char *state, bool backwards, bool *pruned);
    /* Optional: appends to the steps' successors, which are empty, all that the move of this name
     * can make of the state. */
    bool (*plain_move)(plain_steps *steps, const char *state, const char *move);
    /* For a space that tests goals. */
    bool (*plain_is_goal)(plain_steps *steps, const char *state, bool *goal);
    /* Optional: make and free the steps' context. The second may be called without the first. */
    bool (*plain_begin)(plain_steps *steps);
    void (*plain_end)(plain_steps *steps);
    /* Optional: appends a string, with its NUL, that no step changes. A goal whose invariant no
     * start shares is out of reach. */
    bool (*invariant)(plain_steps *steps, const char *state, text *out);
    /* Optional: what max_length limits. Without it there is no such limit. */
    size_t (*length)(const char *state);
} space_kind;

struct breadth_space {
    const space_kind *kind;
    uint64_t memory;    /* set by space_deliver() */
    size_t state_bytes; /* callers see a state as so many bytes, or if 0, as text with a NUL */
    bool reversible;    /* plain_successors() can go backwards */
    bool finite;        /* the verifier may pass max_steps to prove that there is no path */
    bool one_process;   /* it cannot be searched across ranks */
    bool shares_goals;  /* its graphs can read(), so queries with one goal may share that side */
    bool tests_goals;   /* for a query that lists no goals, its graph has is_goal() */
};

/* The bytes of a state as callers see it. */
static inline size_t state_size(const breadth_space *space, const char *state) {
    return space->state_bytes ? space->state_bytes : strlen(state) + 1;
}

/* In byte order. */
static inline int state_compare(size_t state_bytes, const char *a, const char *b) {
    return state_bytes ? memcmp(a, b, state_bytes) : strcmp(a, b);
}

/* Ends the call that makes a space, which may be NULL: gives it to the caller, or if the run has
 * failed, frees it. */
breadth_status space_deliver(run *run, breadth_space *space, breadth_space **out);

/* Copies a caller's query over the defaults, and checks it. */
bool query_accept(run *run, const breadth_space *space, const breadth_space_query *given,
                  breadth_space_query *query);

static inline bool query_explores(const breadth_space *space, const breadth_space_query *query) {
    return query->goal_count == 0 && !space->tests_goals;
}

static inline bool query_tests_goals(const breadth_space *space, const breadth_space_query *query) {
    return query->goal_count == 0 && space->tests_goals;
}

/* A search that lists states must make every one of them. */
static inline bool query_allows_symmetry(const breadth_space_query *query) {
    return !query->ignore_symmetry &&
           !(query->want & (BREADTH_WANT_DISTANCES | BREADTH_WANT_EDGES | BREADTH_WANT_LAST_LEVEL));
}

/* A hash of the space and of the query's ends and max_length: all that decides the levels. */
uint64_t query_fingerprint(const breadth_space *space, const breadth_space_query *query);

#endif
