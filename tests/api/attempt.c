#include "api/attempt.h"

bool attempt_ok(attempt *attempt, breadth_status status) {
    if (attempt->status == BREADTH_OK) attempt->status = status;
    return attempt->status == BREADTH_OK;
}

void attempt_digest(attempt *attempt, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        attempt->digest = (attempt->digest + ((const uint8_t *)bytes)[i] + 1) * 0x100000001b3U;
}

void attempt_digest_text(attempt *attempt, const char *text) {
    attempt_digest(attempt, text, strlen(text) + 1);
}

static void digest_number(attempt *attempt, uint64_t number) {
    attempt_digest(attempt, &number, sizeof number);
}

static bool digest_counts(attempt *attempt, const breadth_result *result, breadth_status status) {
    if (status != BREADTH_OK) {
        bool claims_answer = result && breadth_result_outcome(result) != BREADTH_STOPPED;
        return attempt_ok(attempt, claims_answer ? BREADTH_WRONG_ANSWER : status);
    }
    const breadth_outcome outcome = breadth_result_outcome(result);
    digest_number(attempt, outcome);
    if (outcome == BREADTH_FOUND) digest_number(attempt, breadth_result_steps(result));
    if (outcome == BREADTH_EXPLORED) {
        uint64_t count;
        const uint64_t *levels = breadth_result_levels(result, &count);
        attempt_digest(attempt, levels, count * sizeof *levels);
        digest_number(attempt, breadth_result_states(result));
        digest_number(attempt, breadth_result_complete(result));
    }
    return true;
}

static breadth_result *unless_failed(const attempt *attempt, breadth_result *result) {
    if (attempt->status == BREADTH_OK) return result;
    breadth_result_free(result);
    return NULL;
}

breadth_result *attempt_grid_search(attempt *attempt, const breadth_grid *grid,
                                    const breadth_grid_query *query) {
    if (attempt->status != BREADTH_OK) return NULL;
    const breadth_options *options = &attempt->options;
    breadth_result *result;
    breadth_status status = breadth_grid_search(grid, query, options, &result, &attempt->error);
    if (digest_counts(attempt, result, status)) {
        for (breadth_grid_cursor at = {0}; breadth_grid_result_next(result, &at);)
            attempt_digest(attempt, &at.cell, sizeof at.cell);
        size_t each;
        const void *table = breadth_grid_result_distances(result, &each);
        if (table)
            attempt_digest(attempt, table,
                           breadth_grid_rows(grid) * breadth_grid_cols(grid) * each);
        if (attempt->verify)
            attempt_ok(attempt, breadth_grid_verify(grid, query, result, options, &attempt->error));
    }
    return unless_failed(attempt, result);
}

static bool digest_path(const char *const *states, uint64_t count, void *attempt) {
    for (uint64_t i = 0; i < count; i++) attempt_digest_text(attempt, states[i]);
    return true;
}

static bool digest_distance(const char *state, uint64_t steps, void *attempt) {
    attempt_digest_text(attempt, state);
    digest_number(attempt, steps);
    return true;
}

breadth_result *attempt_space_search(attempt *attempt, const breadth_space *space,
                                     const breadth_space_query *query) {
    if (attempt->status != BREADTH_OK) return NULL;
    const breadth_options *options = &attempt->options;
    breadth_error *error = &attempt->error;
    breadth_result *result;
    breadth_status status = breadth_space_search(space, query, options, &result, error);
    if (!digest_counts(attempt, result, status)) return unless_failed(attempt, result);
    if (breadth_result_outcome(result) == BREADTH_FOUND) {
        digest_path(breadth_space_result_path(result), breadth_result_steps(result) + 1, attempt);
        status = breadth_space_result_each_path(result, digest_path, attempt, options, error);
    } else if (breadth_result_outcome(result) == BREADTH_EXPLORED &&
               query->want & BREADTH_WANT_DISTANCES) {
        status =
            breadth_space_result_each_distance(result, digest_distance, attempt, options, error);
    }
    if (attempt_ok(attempt, status) && attempt->verify)
        attempt_ok(attempt, breadth_space_verify(space, query, result, options, error));
    return unless_failed(attempt, result);
}

breadth_grid_query full_grid_query(const breadth_cell *start, const breadth_cell *goal) {
    return (breadth_grid_query){start, 1, goal, goal != NULL, BREADTH_NO_LIMIT, .want = EVERYTHING};
}
