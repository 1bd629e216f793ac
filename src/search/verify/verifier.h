/* What the checks of each kind of result share. */
#ifndef BREADTH_SEARCH_VERIFY_VERIFIER_H
#define BREADTH_SEARCH_VERIFY_VERIFIER_H

#include "search/verify/plain.h"

#include <inttypes.h>

typedef struct verifier {
    run *run;
    const breadth_result *result;
    breadth_space_query query;
    plain_steps steps;
    plain_search forwards;
    string_set goals;
    bool ends_cut; /* max_length hid one */
    /* For the visitor of paths. */
    uint64_t visited;
    text last_path;
} verifier;

static inline bool expect(verifier *verifier, bool holds, const char *otherwise) {
    return holds ||
           run_fail(verifier->run, BREADTH_WRONG_ANSWER, "verification failed: %s", otherwise);
}

static inline bool expect_count(verifier *verifier, const char *what, uint64_t given,
                                uint64_t right) {
    return given == right ||
           run_fail(verifier->run, BREADTH_WRONG_ANSWER,
                    "verification failed: %s is %" PRIu64 ", but a plain search gives %" PRIu64,
                    what, given, right);
}

/* Takes the status of a call to one of the result's visitors. */
static inline bool listed_well(verifier *verifier, breadth_status status) {
    if (status == BREADTH_OUT_OF_MEMORY)
        return run_fail(verifier->run, status, "ran out of memory while verifying");
    return expect(verifier, status == BREADTH_OK, "the result lacks what the query wants") &&
           run_ok(verifier->run);
}

static inline bool is_start(const verifier *verifier, const char *string) {
    size_t index = set_find(&verifier->forwards.seen, string);
    return index != NOT_THERE && verifier->forwards.seen.members[index].steps == 0;
}

/* Whether to search from both ends. Where states have a length, a step backwards may have vastly
 * more results than a step forwards, and counting states would not foresee it. */
static inline bool verifier_meets(const verifier *verifier) {
    const breadth_space *space = verifier->steps.space;
    return space->reversible && !space->kind->length && verifier->query.goal_count;
}

/* False too if the run fails, whose first failure then stands. */
bool verifier_is_goal(verifier *verifier, const char *state);

#endif
