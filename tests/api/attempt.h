/* A series of API calls that stops at the first failure, and sums up all that they answered.
 * Nothing here asserts, so any thread may make an attempt. */
#ifndef BREADTH_TESTS_API_ATTEMPT_H
#define BREADTH_TESTS_API_ATTEMPT_H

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

/* For one start and one goal, or with NULL for no goal. They want all that a result can hold. */
breadth_grid_query full_grid_query(const breadth_cell *start, const breadth_cell *goal);
breadth_space_query full_space_query(const char *const *start, const char *const *goal);

#endif
