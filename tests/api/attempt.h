/* A series of API calls that stops at the first failure, and sums up all that they answered.
 * Nothing here asserts, so any thread may make an attempt. */
#ifndef BREADTH_TESTS_API_ATTEMPT_H
#define BREADTH_TESTS_API_ATTEMPT_H

#include "support/queries.h"

#include <breadth/breadth.h>

typedef struct attempt {
    breadth_options options;
    bool verify;
    breadth_status status;
    breadth_error error;
    uint64_t digest;
} attempt;

/* Notes a call's status. True while every call has succeeded. */
bool attempt_ok(attempt *attempt, breadth_status status);

void attempt_digest(attempt *attempt, const void *bytes, size_t count);
void attempt_digest_text(attempt *attempt, const char *text);

/* Each gives the result for the caller to free, or NULL after a failure. */
breadth_result *attempt_grid_search(attempt *attempt, const breadth_grid *grid,
                                    const breadth_grid_query *query);
breadth_result *attempt_space_search(attempt *attempt, const breadth_space *space,
                                     const breadth_space_query *query);

enum {
    EVERYTHING =
        BREADTH_WANT_PATH | BREADTH_WANT_ALL_PATHS | BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES
};

/* For one start and one goal, or with NULL for no goal. It wants EVERYTHING. */
breadth_grid_query full_grid_query(const breadth_cell *start, const breadth_cell *goal);

#endif
