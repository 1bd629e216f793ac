/* Checks a result against the plain search, through the public accessors alone. */
#include "search/verify/explored.h"
#include "search/verify/found.h"
#include "search/verify/no_path.h"
#include "search/verify/verifier.h"

static bool add_ends(verifier *verifier) {
    const breadth_space *space = verifier->steps.space;
    const breadth_space_query *query = &verifier->query;
    string_set *starts = &verifier->forwards.seen;
    text ends = {0};
    bool ok = space->kind->normal_ends(verifier->run, space, query, &ends);
    const char *end = ends.bytes;
    for (size_t i = 0; ok && i < query->start_count + query->goal_count; i++) {
        if (space->kind->length && space->kind->length(end) > query->max_length)
            verifier->ends_cut = true;
        else
            ok = set_add(verifier->run, i < query->start_count ? starts : &verifier->goals, end, 0);
        end += state_size(space, end);
    }
    memory_free(verifier->run, ends.bytes);
    return ok;
}

static void check(verifier *verifier) {
    breadth_outcome outcome = breadth_result_outcome(verifier->result);
    if (query_explores(verifier->steps.space, &verifier->query))
        verify_explored(verifier);
    else if (outcome == BREADTH_FOUND)
        verify_found(verifier);
    else if (expect(verifier, outcome != BREADTH_EXPLORED, "the result ignores the goal"))
        verify_no_path(verifier);
}

breadth_status breadth_space_verify(const breadth_space *space, const breadth_space_query *query,
                                    const breadth_result *result, const breadth_options *options,
                                    breadth_error *error) {
    run run;
    verifier verifier = {.run = &run, .result = result, .steps = {.run = &run, .space = space}};
    if (!run_begin(&run, options, error) || !query_accept(&run, space, query, &verifier.query))
        return run_status(&run);
    if (!result || breadth_result_outcome(result) == BREADTH_STOPPED) {
        run_record_failure(&run, BREADTH_INVALID, "only a finished search can be verified");
        return run_status(&run);
    }
    run.progress.activity = "verifying";
    verifier.steps.max_length = verifier.query.max_length;
    verifier.steps.starts = &verifier.forwards.seen.text;
    verifier.forwards.seen.state_bytes = verifier.goals.state_bytes = space->state_bytes;
    if (memory_charge(&run, space->memory) && add_ends(&verifier) &&
        (!space->kind->plain_begin || space->kind->plain_begin(&verifier.steps)))
        check(&verifier);
    if (space->kind->plain_end) space->kind->plain_end(&verifier.steps);
    memory_free(&run, verifier.steps.successors.bytes);
    set_free(&run, &verifier.forwards.seen);
    set_free(&run, &verifier.goals);
    memory_free(&run, verifier.last_path.bytes);
    return run_status(&run);
}
