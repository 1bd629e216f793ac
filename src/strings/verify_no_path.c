/* Checks a claim that there is no path, within the limits or at all. */
#include "strings/verify.h"

/* Adds the string's letters that are in no rule: no step changes them. */
static bool add_untouched(verifier *verifier, const char *string, text *out) {
    out->length = 0;
    while (*string) {
        uint32_t letter = text_read(&string);
        const alphabet *in_rules = &verifier->steps.space->alphabet;
        if (alphabet_symbol(in_rules, letter) == in_rules->count &&
            !text_append_letter(verifier->run, out, letter))
            return false;
    }
    return text_append(verifier->run, out, "", 1);
}

static bool add_possible_goals(verifier *verifier, string_set *possible) {
    run *run = verifier->run;
    const string_set *starts = &verifier->forwards.seen, *goals = &verifier->goals;
    string_set of_starts = {0};
    text letters = {0};
    for (size_t i = 0; i < starts->count && run_ok(run); i++)
        if (add_untouched(verifier, set_string(starts, i), &letters))
            set_add(run, &of_starts, letters.bytes, 0);
    for (size_t i = 0; i < goals->count && run_ok(run); i++)
        if (add_untouched(verifier, set_string(goals, i), &letters) &&
            set_find(&of_starts, letters.bytes) != NOT_THERE)
            set_add(run, possible, set_string(goals, i), 0);
    set_free(run, &of_starts);
    memory_free(run, letters.bytes);
    return run_ok(run);
}

/* Rules may reach endlessly many strings in one direction and few in the other, so two queues take
 * turns. Either one settles the matter by running dry; but if a limit cut it short, then it has
 * settled only what lies within the limits. */
static bool take_turns(verifier *verifier, plain_search *backwards) {
    plain_search *forwards = &verifier->forwards;
    bool rules = verifier->steps.space->rules;
    bool proof = breadth_result_outcome(verifier->result) == BREADTH_UNREACHABLE;
    for (;;) {
        bool forth_dry = plain_done(forwards), back_dry = plain_done(backwards);
        if (forth_dry && !(proof && forwards->cut_short)) return true;
        if (rules && back_dry && !(proof && backwards->cut_short)) return true;
        if (forth_dry && back_dry)
            return expect(verifier, false,
                          "nothing proves that there is no path beyond the limits");
        bool back = !back_dry && (forth_dry || backwards->seen.count < forwards->seen.count);
        plain_search *search = back ? backwards : forwards;
        const char *string = set_string(&search->seen, search->head);
        bool arrived =
            back ? is_start(verifier, string) : set_find(&verifier->goals, string) != NOT_THERE;
        if (!expect(verifier, !arrived, "there is a path") ||
            !plain_advance(&verifier->steps, search, verifier->query.max_steps))
            return false;
    }
}

bool verify_no_path(verifier *verifier) {
    breadth_space_query *query = &verifier->query;
    bool limited = query->max_steps != BREADTH_NO_LIMIT || query->max_length != BREADTH_NO_LIMIT;
    bool proof = breadth_result_outcome(verifier->result) == BREADTH_UNREACHABLE;
    if (!expect(verifier, proof || limited, "the result blames a limit, but the query has none") ||
        !expect(verifier, !proof || !verifier->ends_cut,
                "nothing proves anything of an end that is too long"))
        return false;
    /* A list is finite, so it can always be searched to its end. */
    if (proof && verifier->steps.space->words) query->max_steps = BREADTH_NO_LIMIT;
    plain_search backwards = {.backwards = true};
    bool holds = (verifier->steps.space->words || add_possible_goals(verifier, &backwards.seen)) &&
                 take_turns(verifier, &backwards);
    set_free(verifier->run, &backwards.seen);
    return holds;
}
