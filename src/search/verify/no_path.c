/* Checks a claim that there is no path, within the limits or at all. */
#include "search/verify/no_path.h"

static bool invariant_of(verifier *verifier, const char *state, text *out) {
    const space_kind *kind = verifier->steps.space->kind;
    out->length = 0;
    return kind->invariant ? kind->invariant(&verifier->steps, state, out)
                           : text_append(verifier->run, out, "", 1);
}

static bool add_possible_goals(verifier *verifier, string_set *possible) {
    run *run = verifier->run;
    const string_set *starts = &verifier->forwards.seen, *goals = &verifier->goals;
    string_set of_starts = {0};
    text invariant = {0};
    for (size_t i = 0; i < starts->count && run_ok(run); i++)
        if (invariant_of(verifier, set_string(starts, i), &invariant))
            set_add(run, &of_starts, invariant.bytes, 0);
    for (size_t i = 0; i < goals->count && run_ok(run); i++)
        if (invariant_of(verifier, set_string(goals, i), &invariant) &&
            set_find(&of_starts, invariant.bytes) != NOT_THERE)
            set_add(run, possible, set_string(goals, i), 0);
    set_free(run, &of_starts);
    memory_free(run, invariant.bytes);
    return run_ok(run);
}

/* Steps may reach endlessly many states in one direction and few in the other, so two queues take
 * turns. Either one settles the matter by running dry; but if a limit cut it short, then it has
 * settled only what lies within the limits. */
static bool take_turns(verifier *verifier, plain_search *backwards) {
    plain_search *forwards = &verifier->forwards;
    bool reversible = verifier->steps.space->reversible && verifier->query.goal_count;
    bool proof = breadth_result_outcome(verifier->result) == BREADTH_UNREACHABLE;
    for (;;) {
        bool forth_dry = plain_done(forwards), back_dry = !reversible || plain_done(backwards);
        if (forth_dry && !(proof && forwards->cut_short)) return true;
        if (reversible && back_dry && !(proof && backwards->cut_short)) return true;
        if (forth_dry && back_dry)
            return expect(verifier, false,
                          "nothing proves that there is no path beyond the limits");
        bool back = !back_dry && (forth_dry || backwards->seen.count < forwards->seen.count);
        plain_search *search = back ? backwards : forwards;
        const char *string = set_string(&search->seen, search->head);
        bool arrived = back ? is_start(verifier, string) : verifier_is_goal(verifier, string);
        if (!expect(verifier, !arrived, "there is a path") ||
            !plain_advance(&verifier->steps, search, verifier->query.max_steps))
            return false;
    }
}

static bool none_within_limit(verifier *verifier, plain_search *backwards) {
    uint64_t steps;
    return plain_meet(&verifier->steps, &verifier->forwards, backwards, verifier->query.max_steps,
                      &steps) &&
           expect(verifier, steps == BREADTH_NO_LIMIT, "there is a path");
}

bool verify_no_path(verifier *verifier) {
    breadth_space_query *query = &verifier->query;
    bool limited = query->max_steps != BREADTH_NO_LIMIT || query->max_length != BREADTH_NO_LIMIT;
    bool proof = breadth_result_outcome(verifier->result) == BREADTH_UNREACHABLE;
    if (!expect(verifier, proof || limited, "the result blames a limit, but the query has none") ||
        !expect(verifier, !proof || !verifier->ends_cut,
                "nothing proves anything of an end that is too long"))
        return false;
    if (proof && verifier->steps.space->finite) query->max_steps = BREADTH_NO_LIMIT;
    plain_search backwards = {.seen.state_bytes = verifier->goals.state_bytes, .backwards = true};
    bool holds = add_possible_goals(verifier, &backwards.seen);
    bool all_ruled_out = query->goal_count && backwards.seen.count == 0;
    if (holds && !all_ruled_out)
        holds = !proof && verifier_meets(verifier) ? none_within_limit(verifier, &backwards)
                                                   : take_turns(verifier, &backwards);
    set_free(verifier->run, &backwards.seen);
    return holds;
}
