/* Checks a claim of a shortest path: its length, its ends, its steps and its rivals. */
#include "search/verify/found.h"

/* There can be more shortest paths than could ever be listed. */
enum { MOST_PATHS_CHECKED = 10000 };

static bool same_state(const verifier *verifier, const char *a, const char *b) {
    return state_compare(verifier->steps.space->state_bytes, a, b) == 0;
}

static bool seek_from_both_ends(verifier *verifier, plain_search *search, const char *target,
                                uint64_t *steps) {
    const string_set *goals = &verifier->goals;
    plain_search backwards = {.seen.state_bytes = goals->state_bytes, .backwards = true};
    bool ok = !target || set_add(verifier->run, &backwards.seen, target, 0);
    for (size_t i = 0; ok && !target && i < goals->count; i++)
        ok = set_add(verifier->run, &backwards.seen, set_string(goals, i), 0);
    ok = ok && plain_meet(&verifier->steps, search, &backwards, verifier->query.max_steps, steps);
    set_free(verifier->run, &backwards.seen);
    return ok;
}

/* Finds the distance of the target or, if that is NULL, of the nearest goal. Counting all paths
 * needs every state up to that distance, and so a search from the starts alone. */
static bool seek(verifier *verifier, plain_search *search, const char *target, uint64_t *steps) {
    if (verifier_meets(verifier) && !(verifier->query.want & BREADTH_WANT_ALL_PATHS))
        return seek_from_both_ends(verifier, search, target, steps);
    for (*steps = BREADTH_NO_LIMIT; !plain_done(search);) {
        const char *state = set_string(&search->seen, search->head);
        if (target ? same_state(verifier, state, target) : verifier_is_goal(verifier, state)) {
            *steps = search->seen.members[search->head].steps;
            break;
        }
        if (!plain_advance(&verifier->steps, search, verifier->query.max_steps)) return false;
    }
    return true;
}

static bool among_successors(const verifier *verifier, const char *state) {
    for (const char *next = NULL; plain_next(&verifier->steps, &next);)
        if (same_state(verifier, next, state)) return true;
    return false;
}

static bool check_step(verifier *verifier, const char *from, const char *to) {
    bool pruned = false;
    return plain_successors(&verifier->steps, from, false, &pruned) &&
           expect(verifier, among_successors(verifier, to),
                  "a path takes a step that is not allowed");
}

static bool check_moves(verifier *verifier, const char *const *path, uint64_t count) {
    const char *const *moves = breadth_space_result_moves(verifier->result);
    plain_steps *steps = &verifier->steps;
    if (!expect(verifier, path && moves, "the moves are missing")) return false;
    for (uint64_t i = 0; i < count && steps->space->kind->plain_move; i++) {
        steps->successors.length = 0;
        if (!steps->space->kind->plain_move(steps, path[i], moves[i]) ||
            !expect(verifier, among_successors(verifier, path[i + 1]),
                    "a move does not make its step of the path") ||
            !run_poll(verifier->run))
            return false;
    }
    return true;
}

static bool check_ends(verifier *verifier, const char *from, const char *to) {
    return expect(verifier, is_start(verifier, from), "a path does not begin at a start") &&
           expect(verifier, verifier_is_goal(verifier, to), "a path does not end at a goal");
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
    const breadth_space *space = verifier->steps.space;
    int order = verifier->visited == 0;
    const char *last = verifier->last_path.bytes;
    for (uint64_t i = 0; i < count && order == 0; i++, last += state_size(space, last))
        order = state_compare(space->state_bytes, states[i], last);
    if (!expect(verifier, order > 0, "the paths repeat or are out of order")) return false;
    verifier->last_path.length = 0;
    for (uint64_t i = 0; i < count; i++)
        if (!text_append(verifier->run, &verifier->last_path, states[i],
                         state_size(space, states[i])))
            return false;
    return ++verifier->visited < MOST_PATHS_CHECKED;
}

static uint64_t add_paths(uint64_t a, uint64_t b) {
    return a + b < MOST_PATHS_CHECKED ? a + b : MOST_PATHS_CHECKED;
}

/* The queue holds every state within `steps`, in order of distance. */
static bool count_paths(verifier *verifier, uint64_t steps, uint64_t *total) {
    const string_set *seen = &verifier->forwards.seen;
    struct {
        uint64_t paths;
        size_t last_parent; /* plus one, since two rules may take the same step */
    } *into = memory_zeroed(verifier->run, seen->count, sizeof *into);
    for (size_t i = 0; into && i < seen->count && seen->members[i].steps <= steps; i++) {
        uint64_t distance = seen->members[i].steps, paths = distance ? into[i].paths : 1;
        bool pruned = false;
        if (verifier_is_goal(verifier, set_string(seen, i))) *total = add_paths(*total, paths);
        if (distance == steps) continue;
        if (!plain_successors(&verifier->steps, set_string(seen, i), false, &pruned)) break;
        for (const char *state = NULL; plain_next(&verifier->steps, &state);) {
            size_t next = set_find(seen, state);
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
    plain_search search = {.seen.state_bytes = verifier->steps.space->state_bytes};
    uint64_t apart;
    bool joined = set_add(verifier->run, &search.seen, from, 0) &&
                  seek(verifier, &search, to, &apart) &&
                  expect(verifier, apart == steps, "no shortest path joins the two ends");
    set_free(verifier->run, &search.seen);
    return joined;
}

bool verify_found(verifier *verifier) {
    const breadth_result *result = verifier->result;
    const char *from, *to, *const *path = breadth_space_result_path(result);
    uint64_t steps, given = breadth_result_steps(result);
    if (!expect(verifier, given <= verifier->query.max_steps, "the path has too many steps"))
        return false;
    verifier->query.max_steps = given;
    if (!seek(verifier, &verifier->forwards, NULL, &steps) ||
        !expect(verifier, steps != BREADTH_NO_LIMIT, "no path is that short") ||
        !expect_count(verifier, "the number of steps", given, steps) ||
        !expect(verifier, breadth_space_result_ends(result, &from, &to), "the ends are missing") ||
        !check_ends(verifier, from, to) ||
        !expect(verifier, path || !(verifier->query.want & BREADTH_WANT_PATH),
                "the path is missing"))
        return false;
    bool joined =
        path ? expect(verifier,
                      same_state(verifier, from, path[0]) && same_state(verifier, to, path[steps]),
                      "the ends are not those of the path") &&
                   check_path(verifier, path, steps)
             : check_ends_are_joined(verifier, from, to, steps);
    return joined &&
           (!(verifier->query.want & BREADTH_WANT_MOVES) || check_moves(verifier, path, steps)) &&
           (!(verifier->query.want & BREADTH_WANT_ALL_PATHS) || check_all_paths(verifier, steps));
}
