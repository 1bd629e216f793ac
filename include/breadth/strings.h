/* Searches whose states are strings: rewriting rules and word ladders.
 *
 * Text is UTF-8 and ends at a NUL. It is normalised to NFC, and a letter is then one code point.
 * A space is read-only once made, so threads may search it at once. */
#ifndef BREADTH_STRINGS_H
#define BREADTH_STRINGS_H

#include <breadth/batch.h>
#include <breadth/cluster.h>

/* Strings, and the steps between them. */
typedef struct breadth_space breadth_space;

/* A step replaces one occurrence of `left`, which is not empty, by `right`, which may be. */
typedef struct breadth_rule {
    const char *left, *right;
} breadth_rule;

enum {
    BREADTH_RULES_BOTH_WAYS = 1,  /* also from right to left; a deletion then inserts anywhere */
    BREADTH_WORDS_IGNORE_CASE = 2 /* fold the case of the words, and of each query's ends */
};

/* Both copy what they are given. */
BREADTH_API breadth_status breadth_space_from_rules(const breadth_rule *rules, size_t count,
                                                    unsigned flags, const breadth_options *options,
                                                    breadth_space **space, breadth_error *error);

/* A step changes one letter and gives a listed word. A start need not be listed. A goal that is
 * neither listed nor a start is dropped with a warning. */
BREADTH_API breadth_status breadth_space_from_words(const char *const *words, size_t count,
                                                    unsigned flags, const breadth_options *options,
                                                    breadth_space **space, breadth_error *error);

BREADTH_API uint64_t breadth_space_memory(const breadth_space *space);
BREADTH_API void breadth_space_free(breadth_space *space);

/* From the nearest start to the nearest goal, or with no goals, to all that is reachable. */
typedef struct breadth_space_query {
    size_t size;
    const char *const *starts;
    size_t start_count;
    const char *const *goals;
    size_t goal_count;
    uint64_t max_steps;  /* inclusive */
    uint64_t max_length; /* for rules: ignore strings of more letters, starts and goals too */
    unsigned want;       /* BREADTH_WANT_ flags */
    /* For rules, optional: divide the states among these ranks. All get the same status and result.
     * BREADTH_WANT_ALL_PATHS and BREADTH_WANT_DISTANCES are then invalid. */
    const breadth_cluster *cluster;
} breadth_space_query;

static inline breadth_space_query breadth_space_query_defaults(void) {
    breadth_space_query query;
    memset(&query, 0, sizeof query);
    query.size = sizeof query;
    query.max_steps = BREADTH_NO_LIMIT;
    query.max_length = BREADTH_NO_LIMIT;
    return query;
}

BREADTH_API void breadth_space_query_init(breadth_space_query *query, size_t size);

/* The space must outlive the result. */
BREADTH_API breadth_status breadth_space_search(const breadth_space *space,
                                                const breadth_space_query *query,
                                                const breadth_options *options,
                                                breadth_result **result, breadth_error *error);

/* Answers the queries side by side: see batch.h. They cannot span a cluster. */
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

/* The ends of the path that was found, owned by the result. False if none was. */
BREADTH_API bool breadth_space_result_ends(const breadth_result *result, const char **from,
                                           const char **to);

/* With BREADTH_WANT_PATH, when found: steps + 1 strings owned by the result. Otherwise NULL. */
BREADTH_API const char *const *breadth_space_result_path(const breadth_result *result);

/* Visitors return false to stop, which is no error. Their strings last until they return. */
typedef bool breadth_path_visitor(const char *const *states, uint64_t count, void *context);
typedef bool breadth_distance_visitor(const char *state, uint64_t steps, void *context);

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

#endif
