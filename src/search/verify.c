/* Checks a result against the plain search, through the public accessors alone. */
#include "search/verify.h"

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
        end = next_string(end);
    }
    memory_free(verifier->run, ends.bytes);
    return ok;
}

static bool visit_distance(const char *state, uint64_t steps, void *context) {
    verifier *verifier = context;
    const string_set *seen = &verifier->forwards.seen;
    size_t index = set_find(seen, state);
    if (!expect(verifier, index != NOT_THERE, "a state with a distance is out of reach") ||
        !expect(verifier, !verifier->listed[index], "a state has two distances") ||
        !expect(verifier, steps >= verifier->last_distance, "the distances are out of order"))
        return false;
    verifier->listed[index] = true;
    verifier->last_distance = steps;
    verifier->visited++;
    return expect_count(verifier, "a distance", steps, seen->members[index].steps) &&
           run_poll(verifier->run);
}

static bool check_distances(verifier *verifier) {
    size_t count = verifier->forwards.seen.count;
    verifier->listed = memory_zeroed(verifier->run, count, sizeof *verifier->listed);
    return verifier->listed &&
           listed_well(verifier, breadth_space_result_each_distance(
                                     verifier->result, visit_distance, verifier, NULL, NULL)) &&
           expect_count(verifier, "the number of distances", verifier->visited, count);
}

static bool check_levels(verifier *verifier, uint64_t level_count) {
    const string_set *seen = &verifier->forwards.seen;
    uint64_t given_count;
    const uint64_t *given = breadth_result_levels(verifier->result, &given_count);
    if (!expect_count(verifier, "the number of levels", given_count, level_count)) return false;
    for (size_t level = 0, at = 0; level < level_count; level++) {
        size_t first = at;
        while (at < seen->count && seen->members[at].steps == level) at++;
        if (!expect_count(verifier, "the size of a level", given[level], at - first)) return false;
    }
    return true;
}

static bool check_exploration(verifier *verifier) {
    const breadth_result *result = verifier->result;
    plain_search *search = &verifier->forwards;
    if (!expect(verifier, breadth_result_outcome(result) == BREADTH_EXPLORED,
                "the result is not that of an exploration"))
        return false;
    while (!plain_done(search))
        if (!plain_advance(&verifier->steps, search, verifier->query.max_steps)) return false;
    size_t states = search->seen.count;
    uint64_t depth = states ? search->seen.members[states - 1].steps : 0;
    bool complete = !search->cut_short && !verifier->ends_cut;
    unsigned want = verifier->query.want;
    return expect_count(verifier, "the number of states", breadth_result_states(result), states) &&
           expect_count(verifier, "the depth", breadth_result_depth(result), depth) &&
           expect(verifier, breadth_result_complete(result) == complete,
                  "the result is wrong about whether a limit hid any states") &&
           (!(want & BREADTH_WANT_LEVELS) || check_levels(verifier, states ? depth + 1 : 0)) &&
           (!(want & BREADTH_WANT_DISTANCES) || check_distances(verifier));
}

static void check(verifier *verifier) {
    breadth_outcome outcome = breadth_result_outcome(verifier->result);
    if (verifier->query.goal_count == 0)
        check_exploration(verifier);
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
    if (memory_charge(&run, space->memory) &&
        (!space->kind->plain_begin || space->kind->plain_begin(&verifier.steps)) &&
        add_ends(&verifier))
        check(&verifier);
    if (space->kind->plain_end) space->kind->plain_end(&verifier.steps);
    memory_free(&run, verifier.steps.successors.bytes);
    set_free(&run, &verifier.forwards.seen);
    set_free(&run, &verifier.goals);
    memory_free(&run, verifier.listed);
    memory_free(&run, verifier.last_path.bytes);
    return run_status(&run);
}
