/* Checks a result against the plain search, through the public accessors alone. */
#include "strings/plain.h"

#include <inttypes.h>

/* There can be more shortest paths than could ever be listed. */
enum { MOST_PATHS_CHECKED = 10000 };

typedef struct verifier {
    run *run;
    const breadth_result *result;
    breadth_space_query query;
    plain_steps steps;
    plain_search forwards;
    string_set goals;
    bool ends_cut; /* max_length hid one */
    /* For the visitors. */
    uint64_t visited, last_distance;
    bool *listed;
    text last_path;
} verifier;

static bool expect(verifier *verifier, bool holds, const char *otherwise) {
    return holds ||
           run_fail(verifier->run, BREADTH_WRONG_ANSWER, "verification failed: %s", otherwise);
}

static bool expect_count(verifier *verifier, const char *what, uint64_t given, uint64_t right) {
    return given == right ||
           run_fail(verifier->run, BREADTH_WRONG_ANSWER,
                    "verification failed: %s is %" PRIu64 ", but a plain search gives %" PRIu64,
                    what, given, right);
}

static bool add_ends(verifier *verifier) {
    const breadth_space *space = verifier->steps.space;
    const breadth_space_query *query = &verifier->query;
    string_set *starts = &verifier->forwards.seen;
    text ends = {0};
    bool ok = query_normal_ends(verifier->run, space, query, &ends);
    const char *end = ends.bytes;
    for (size_t i = 0; ok && i < query->start_count + query->goal_count; i++) {
        if (text_letters(end) > query->max_length)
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

/* Takes the status of a call to one of the result's visitors. */
static bool listed_well(verifier *verifier, breadth_status status) {
    if (status == BREADTH_OUT_OF_MEMORY)
        return run_fail(verifier->run, status, "ran out of memory while verifying");
    return expect(verifier, status == BREADTH_OK, "the result lacks what the query wants") &&
           run_ok(verifier->run);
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

/* Searches until it takes one of the targets from the queue; `*steps` is then its distance. */
static bool seek(verifier *verifier, plain_search *search, const string_set *targets,
                 uint64_t *steps) {
    for (*steps = BREADTH_NO_LIMIT; !plain_done(search);) {
        if (set_find(targets, set_string(&search->seen, search->head)) != NOT_THERE) {
            *steps = search->seen.members[search->head].steps;
            break;
        }
        if (!plain_advance(&verifier->steps, search, verifier->query.max_steps)) return false;
    }
    return true;
}

static bool is_start(const verifier *verifier, const char *string) {
    size_t index = set_find(&verifier->forwards.seen, string);
    return index != NOT_THERE && verifier->forwards.seen.members[index].steps == 0;
}

static bool check_step(verifier *verifier, const char *from, const char *to) {
    bool pruned, legal = false;
    if (!plain_successors(&verifier->steps, from, false, &pruned)) return false;
    const text *found = &verifier->steps.successors;
    for (size_t at = 0; at < found->length && !legal; at += strlen(found->bytes + at) + 1)
        legal = strcmp(found->bytes + at, to) == 0;
    return expect(verifier, legal, "a path takes a step that is not allowed");
}

static bool check_ends(verifier *verifier, const char *from, const char *to) {
    return expect(verifier, is_start(verifier, from), "a path does not begin at a start") &&
           expect(verifier, set_find(&verifier->goals, to) != NOT_THERE,
                  "a path does not end at a goal");
}

static bool check_path(verifier *verifier, const char *const *path, uint64_t steps) {
    if (!check_ends(verifier, path[0], path[steps])) return false;
    for (uint64_t i = 0; i < steps; i++)
        if (!check_step(verifier, path[i], path[i + 1])) return false;
    return true;
}

static bool visit_path(const char *const *states, uint64_t count, void *context) {
    verifier *verifier = context;
    uint64_t steps = breadth_result_steps(verifier->result);
    if (!expect_count(verifier, "the length of a path", count, steps + 1) ||
        !check_path(verifier, states, steps))
        return false;
    int order = verifier->visited == 0;
    const char *last = verifier->last_path.bytes;
    for (uint64_t i = 0; i < count && order == 0; i++, last = next_string(last))
        order = strcmp(states[i], last);
    if (!expect(verifier, order > 0, "the paths repeat or are out of order")) return false;
    verifier->last_path.length = 0;
    for (uint64_t i = 0; i < count; i++)
        if (!text_append(verifier->run, &verifier->last_path, states[i], strlen(states[i]) + 1))
            return false;
    return ++verifier->visited < MOST_PATHS_CHECKED;
}

static uint64_t add_paths(uint64_t a, uint64_t b) {
    return a + b < MOST_PATHS_CHECKED ? a + b : MOST_PATHS_CHECKED;
}

/* The queue holds every state within `steps`, in order of distance. */
static bool count_paths(verifier *verifier, uint64_t steps, uint64_t *total) {
    const string_set *seen = &verifier->forwards.seen;
    const text *found = &verifier->steps.successors;
    struct {
        uint64_t paths;
        size_t last_parent; /* plus one, since two rules may take the same step */
    } *into = memory_zeroed(verifier->run, seen->count, sizeof *into);
    for (size_t i = 0; into && i < seen->count && seen->members[i].steps <= steps; i++) {
        uint64_t distance = seen->members[i].steps, paths = distance ? into[i].paths : 1;
        bool pruned;
        if (set_find(&verifier->goals, set_string(seen, i)) != NOT_THERE)
            *total = add_paths(*total, paths);
        if (distance == steps) continue;
        if (!plain_successors(&verifier->steps, set_string(seen, i), false, &pruned)) break;
        for (size_t at = 0; at < found->length; at += strlen(found->bytes + at) + 1) {
            size_t next = set_find(seen, found->bytes + at);
            if (seen->members[next].steps <= distance || into[next].last_parent == i + 1) continue;
            into[next].paths = add_paths(into[next].paths, paths);
            into[next].last_parent = i + 1;
        }
    }
    memory_free(verifier->run, into);
    return run_ok(verifier->run);
}

static bool check_all_paths(verifier *verifier, uint64_t steps) {
    uint64_t paths = 0;
    return count_paths(verifier, steps, &paths) &&
           listed_well(verifier, breadth_space_result_each_path(verifier->result, visit_path,
                                                                verifier, NULL, NULL)) &&
           expect_count(verifier, "the number of shortest paths", verifier->visited, paths);
}

/* With no path to follow, only another search can show that these two ends belong together. */
static bool check_ends_are_joined(verifier *verifier, const char *from, const char *to,
                                  uint64_t steps) {
    if (verifier->query.start_count == 1 && verifier->query.goal_count == 1) return true;
    plain_search search = {0};
    string_set target = {0};
    uint64_t apart;
    bool joined = set_add(verifier->run, &search.seen, from, 0) &&
                  set_add(verifier->run, &target, to, 0) &&
                  seek(verifier, &search, &target, &apart) &&
                  expect(verifier, apart == steps, "no shortest path joins the two ends");
    set_free(verifier->run, &search.seen);
    set_free(verifier->run, &target);
    return joined;
}

static bool check_found(verifier *verifier) {
    const breadth_result *result = verifier->result;
    const char *from, *to, *const *path = breadth_space_result_path(result);
    uint64_t steps, given = breadth_result_steps(result);
    if (!expect(verifier, given <= verifier->query.max_steps, "the path has too many steps"))
        return false;
    verifier->query.max_steps = given;
    if (!seek(verifier, &verifier->forwards, &verifier->goals, &steps) ||
        !expect(verifier, steps != BREADTH_NO_LIMIT, "no path is that short") ||
        !expect_count(verifier, "the number of steps", given, steps) ||
        !expect(verifier, breadth_space_result_ends(result, &from, &to), "the ends are missing") ||
        !check_ends(verifier, from, to) ||
        !expect(verifier, path || !(verifier->query.want & BREADTH_WANT_PATH),
                "the path is missing"))
        return false;
    bool joined = path ? expect(verifier, !strcmp(from, path[0]) && !strcmp(to, path[steps]),
                                "the ends are not those of the path") &&
                             check_path(verifier, path, steps)
                       : check_ends_are_joined(verifier, from, to, steps);
    return joined &&
           (!(verifier->query.want & BREADTH_WANT_ALL_PATHS) || check_all_paths(verifier, steps));
}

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
 * turns. Either one shows that there is no path by running dry. */
static bool check_no_path(verifier *verifier, plain_search *backwards) {
    plain_search *forwards = &verifier->forwards;
    bool rules = verifier->steps.space->rules;
    if (rules && !add_possible_goals(verifier, &backwards->seen)) return false;
    while (!plain_done(forwards) && !(rules && plain_done(backwards))) {
        bool back = rules && backwards->seen.count < forwards->seen.count;
        plain_search *search = back ? backwards : forwards;
        const char *string = set_string(&search->seen, search->head);
        bool arrived =
            back ? is_start(verifier, string) : set_find(&verifier->goals, string) != NOT_THERE;
        if (!expect(verifier, !arrived, "there is a path") ||
            !plain_advance(&verifier->steps, search, verifier->query.max_steps))
            return false;
    }
    bool limited = verifier->query.max_steps != BREADTH_NO_LIMIT ||
                   verifier->query.max_length != BREADTH_NO_LIMIT;
    return expect(verifier, limited || breadth_result_outcome(verifier->result) != BREADTH_LIMIT,
                  "the result blames a limit, but the query has none");
}

static void check(verifier *verifier) {
    breadth_outcome outcome = breadth_result_outcome(verifier->result);
    plain_search backwards = {.backwards = true};
    if (verifier->query.goal_count == 0)
        check_exploration(verifier);
    else if (outcome == BREADTH_FOUND)
        check_found(verifier);
    else if (expect(verifier, outcome != BREADTH_EXPLORED, "the result ignores the goal"))
        check_no_path(verifier, &backwards);
    set_free(verifier->run, &backwards.seen);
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
    if (memory_charge(&run, space->memory) && plain_steps_begin(&verifier.steps) &&
        add_ends(&verifier))
        check(&verifier);
    plain_steps_free(&verifier.steps);
    set_free(&run, &verifier.forwards.seen);
    set_free(&run, &verifier.goals);
    memory_free(&run, verifier.listed);
    memory_free(&run, verifier.last_path.bytes);
    return run_status(&run);
}
