/* The answer to a search of any kind. It is the same at every thread count and on every CPU, but
 * for the cost figures and for how far a stopped search got.
 *
 * A search that runs out of memory or time, or is cancelled, returns that status together with a
 * result whose outcome is BREADTH_STOPPED. (The result is NULL if even it could not be allocated.)
 */
#ifndef BREADTH_RESULT_H
#define BREADTH_RESULT_H

#include <breadth/base.h>

typedef struct breadth_result breadth_result;

typedef enum breadth_outcome {
    BREADTH_FOUND = 0,
    BREADTH_UNREACHABLE = 1, /* proved: there is no path of any length */
    BREADTH_LIMIT = 2,       /* no path within max_steps and max_length; unknown beyond */
    BREADTH_EXPLORED = 3,    /* the query had no goal */
    BREADTH_STOPPED = 4
} breadth_outcome;

/* What a query keeps besides the counts. Combine with |. Flags that do not apply are ignored, and
 * unknown ones are invalid. */
enum {
    BREADTH_WANT_PATH = 1,         /* with a goal: one shortest path */
    BREADTH_WANT_ALL_PATHS = 2,    /* with a goal, for strings: every shortest path */
    BREADTH_WANT_LEVELS = 4,       /* exploring: the number of states at each distance */
    BREADTH_WANT_DISTANCES = 8,    /* exploring: the distance of every state */
    BREADTH_WANT_NEAREST = 16,     /* exploring a grid: which start is nearest to each cell */
    BREADTH_WANT_DIRECTIONS = 32,  /* exploring a grid: each cell's step towards it */
    BREADTH_WANT_MOVES = 64,       /* with a goal, in a space: one shortest path, and its moves */
    BREADTH_WANT_EDGES = 128,      /* exploring a space: each step between two states reached */
    BREADTH_WANT_CLASSES = 256,    /* exploring a puzzle: the levels, and their classes too */
    BREADTH_WANT_LAST_LEVEL = 512, /* exploring a space: the distances of only its last level */
    BREADTH_WANT_TORTUOSITY = 1024 /* in a grid, with no ends: see costs.h */
};

BREADTH_API breadth_outcome breadth_result_outcome(const breadth_result *result);

/* When found: the steps on a shortest path. */
BREADTH_API uint64_t breadth_result_steps(const breadth_result *result);

/* When explored: the states reached, starts included, and the last level that has any.
 * When stopped: the same for the levels that were completed. With a goal, that depth is the most
 * steps in which the goal is known to be out of reach, and the states are those of both ends. */
BREADTH_API uint64_t breadth_result_states(const breadth_result *result);
BREADTH_API uint64_t breadth_result_depth(const breadth_result *result);

/* When explored: false if a limit may have hidden more states. */
BREADTH_API bool breadth_result_complete(const breadth_result *result);

/* With BREADTH_WANT_LEVELS: the states first reached at each level from 0. Owned by the result. */
BREADTH_API const uint64_t *breadth_result_levels(const breadth_result *result, uint64_t *count);

/* With BREADTH_WANT_CLASSES: for each of those levels, its classes under the puzzle's symmetries.
 * Otherwise NULL. Then the number of those symmetries, which is exact below 2^53, or else 0. */
BREADTH_API const uint64_t *breadth_result_classes(const breadth_result *result);
BREADTH_API double breadth_result_symmetries(const breadth_result *result);

/* How a search of a space kept its states. For a grid it is all 0. */
typedef struct breadth_storage {
    const char *store; /* "set" or "table" */
    uint64_t bytes_written, bytes_read, most_on_disk;
    uint64_t bytes_sent; /* between ranks */
} breadth_storage;

BREADTH_API breadth_storage breadth_result_storage(const breadth_result *result);
BREADTH_API uint64_t breadth_result_symmetries_used(const breadth_result *result); /* 1: none */

/* What the search cost: the most threads that ran at once, and the most bytes held. */
BREADTH_API unsigned breadth_result_threads(const breadth_result *result);
BREADTH_API uint64_t breadth_result_peak_memory(const breadth_result *result);

BREADTH_API void breadth_result_free(breadth_result *result);

#endif
