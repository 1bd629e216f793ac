/* Searches of a state space, whatever its states are. The header that makes a kind of space, such
 * as strings.h, says how its states are written.
 *
 * A space is read-only once made, so threads may search it at once. */
#ifndef BREADTH_SPACE_H
#define BREADTH_SPACE_H

#include <breadth/batch.h>
#include <breadth/cluster.h>

/* States, and the steps between them. */
typedef struct breadth_space breadth_space;

BREADTH_API uint64_t breadth_space_memory(const breadth_space *space);
BREADTH_API void breadth_space_free(breadth_space *space);

/* From the nearest start to the nearest goal, or with no goals, to all that is reachable. */
typedef struct breadth_space_query {
    const char *const *starts;
    size_t start_count;
    const char *const *goals;
    size_t goal_count;
    uint64_t max_steps;   /* inclusive */
    uint64_t max_length;  /* for rules: ignore strings of more letters, starts and goals too */
    unsigned want;        /* BREADTH_WANT_ flags */
    bool ignore_symmetry; /* which is otherwise used where it pays, and changes no answer */
    /* Optional, but not for words: divide the states among these ranks. All get the same status and
     * result. It is then invalid to want all paths, distances or edges. */
    const breadth_cluster *cluster;
    /* Optional: a folder in which to save the search after a level, at least every
     * `checkpoint_seconds` and when stopped. The same query then carries on from there. */
    const char *checkpoint;
    double checkpoint_seconds;

    /* Optional: a folder for the states that do not fit in max_memory. Its files are gone when the
     * search ends, but for those that a checkpoint needs. */
    const char *spill;
} breadth_space_query;

static inline breadth_space_query breadth_space_query_defaults(void) {
    breadth_space_query query;
    memset(&query, 0, sizeof query);
    query.max_steps = BREADTH_NO_LIMIT;
    query.max_length = BREADTH_NO_LIMIT;
    query.checkpoint_seconds = 600;
    return query;
}

BREADTH_API void breadth_space_query_init(breadth_space_query *query, size_t size);

/* The space must outlive the result. */
BREADTH_API breadth_status breadth_space_search(const breadth_space *space,
                                                const breadth_space_query *query,
                                                const breadth_options *options,
                                                breadth_result **result, breadth_error *error);

/* Answers the queries side by side: see batch.h. They cannot span a cluster, and if any may spill,
 * they run in turn. Many queries of a puzzle that have one goal share the search from it. */
BREADTH_API breadth_status breadth_space_search_many(const breadth_space *space,
                                                     const breadth_space_query *queries,
                                                     size_t count, const breadth_batch *batch,
                                                     const breadth_options *options,
                                                     breadth_error *error);

/* Repeats the query with a plain queue that shares no code with the search, and checks all that
 * the result holds, a path step by step. Returns BREADTH_WRONG_ANSWER if anything differs. */
BREADTH_API breadth_status breadth_space_verify(const breadth_space *space,
                                                const breadth_space_query *query,
                                                const breadth_result *result,
                                                const breadth_options *options,
                                                breadth_error *error);

/* 0 if the result's states are text. Otherwise the bytes of each: see custom.h. */
BREADTH_API size_t breadth_space_result_state_bytes(const breadth_result *result);

/* The ends of the path that was found, owned by the result. False if none was. */
BREADTH_API bool breadth_space_result_ends(const breadth_result *result, const char **from,
                                           const char **to);

/* With BREADTH_WANT_PATH, when found: steps + 1 strings owned by the result. Otherwise NULL. */
BREADTH_API const char *const *breadth_space_result_path(const breadth_result *result);

/* With BREADTH_WANT_MOVES, which keeps the path too, when found: the name of a move for each step,
 * owned by the result. Otherwise NULL. */
BREADTH_API const char *const *breadth_space_result_moves(const breadth_result *result);

/* Whether the search carried on from a checkpoint, and if so from which level. */
BREADTH_API bool breadth_space_result_resumed_at(const breadth_result *result, uint64_t *level);

/* Visitors return false to stop, which is no error. Their strings last until they return. */
typedef bool breadth_path_visitor(const char *const *states, uint64_t count, void *context);
typedef bool breadth_distance_visitor(const char *state, uint64_t steps, void *context);
typedef bool breadth_edge_visitor(const char *from, const char *to, void *context);

/* With BREADTH_WANT_ALL_PATHS: each shortest path once, in byte order, made as it is visited. */
BREADTH_API breadth_status breadth_space_result_each_path(const breadth_result *result,
                                                          breadth_path_visitor *visit,
                                                          void *context,
                                                          const breadth_options *options,
                                                          breadth_error *error);

/* With BREADTH_WANT_DISTANCES: each state reached, nearest first, in a reproducible order. */
BREADTH_API breadth_status breadth_space_result_each_distance(const breadth_result *result,
                                                              breadth_distance_visitor *visit,
                                                              void *context,
                                                              const breadth_options *options,
                                                              breadth_error *error);

/* With BREADTH_WANT_EDGES: each step from one reached state to another, once however many moves
 * take it. The order is reproducible, and the edges from one state come together. */
BREADTH_API breadth_status breadth_space_result_each_edge(const breadth_result *result,
                                                          breadth_edge_visitor *visit,
                                                          void *context,
                                                          const breadth_options *options,
                                                          breadth_error *error);

#endif
