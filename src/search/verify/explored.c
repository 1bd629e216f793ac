/* Checks an exploration: its counts, and each level, distance and edge that it has kept. */
#include "search/verify/explored.h"

typedef struct audit {
    verifier *verifier;
    bool *listed; /* for each state */
    uint64_t count, last_distance;
    /* For edges: the state that they now lead from, and for each state, that number plus one if it
     * is a successor that has yet to be listed. */
    size_t from, *due;
} audit;

static bool visit_distance(const char *state, uint64_t steps, void *context) {
    audit *audit = context;
    verifier *verifier = audit->verifier;
    const string_set *seen = &verifier->forwards.seen;
    size_t index = set_find(seen, state);
    if (!expect(verifier, index != NOT_THERE, "a state with a distance is out of reach") ||
        !expect(verifier, !audit->listed[index], "a state has two distances") ||
        !expect(verifier, steps >= audit->last_distance, "the distances are out of order"))
        return false;
    audit->listed[index] = true;
    audit->last_distance = steps;
    audit->count++;
    return expect_count(verifier, "a distance", steps, seen->members[index].steps) &&
           run_poll(verifier->run);
}

static bool check_distances(verifier *verifier, uint64_t least) {
    size_t count = verifier->forwards.seen.count;
    audit audit = {verifier, .listed = memory_zeroed(verifier->run, count, sizeof(bool)),
                   .last_distance = least};
    for (size_t i = 0; i < count && verifier->forwards.seen.members[i].steps < least; i++)
        audit.count++;
    bool right = audit.listed &&
                 listed_well(verifier, breadth_space_result_each_distance(
                                           verifier->result, visit_distance, &audit, NULL, NULL)) &&
                 expect_count(verifier, "the number of distances", audit.count, count);
    memory_free(verifier->run, audit.listed);
    return right;
}

/* Marks the other reached states that are one step from this one, and counts them. */
static bool mark_edges(audit *audit, size_t from, uint64_t *count) {
    plain_steps *steps = &audit->verifier->steps;
    const string_set *seen = &audit->verifier->forwards.seen;
    bool pruned = false;
    if (!plain_successors(steps, set_string(seen, from), false, &pruned)) return false;
    for (const char *next = NULL; plain_next(steps, &next);) {
        size_t to = set_find(seen, next);
        if (to == NOT_THERE || to == from || audit->due[to] == from + 1) continue;
        audit->due[to] = from + 1;
        ++*count;
    }
    return true;
}

static bool visit_edge(const char *from_state, const char *to_state, void *context) {
    audit *audit = context;
    verifier *verifier = audit->verifier;
    const string_set *seen = &verifier->forwards.seen;
    size_t from = set_find(seen, from_state), to = set_find(seen, to_state);
    if (!expect(verifier, from != NOT_THERE && to != NOT_THERE, "an edge is out of reach"))
        return false;
    if (from != audit->from) {
        if (!expect(verifier, !audit->listed[from], "the edges of a state are not together") ||
            !mark_edges(audit, from, &(uint64_t){0}))
            return false;
        audit->listed[from] = true;
        audit->from = from;
    }
    bool due = audit->due[to] == from + 1;
    audit->due[to] = 0;
    audit->count++;
    return expect(verifier, due, "an edge is no step, or is listed twice");
}

static bool check_edges(verifier *verifier) {
    run *run = verifier->run;
    size_t states = verifier->forwards.seen.count;
    audit audit = {verifier, .listed = memory_zeroed(run, states, sizeof(bool)), .from = NOT_THERE,
                   .due = memory_zeroed(run, states, sizeof(size_t))};
    uint64_t edges = 0;
    bool right = audit.listed && audit.due;
    for (size_t i = 0; right && i < states; i++) right = mark_edges(&audit, i, &edges);
    if (right) memset(audit.due, 0, states * sizeof *audit.due);
    right = right &&
            listed_well(verifier, breadth_space_result_each_edge(verifier->result, visit_edge,
                                                                 &audit, NULL, NULL)) &&
            expect_count(verifier, "the number of edges", audit.count, edges);
    memory_free(run, audit.listed);
    memory_free(run, audit.due);
    return right;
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

bool verify_explored(verifier *verifier) {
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
           (!(want & (BREADTH_WANT_DISTANCES | BREADTH_WANT_LAST_LEVEL)) ||
            check_distances(verifier, want & BREADTH_WANT_DISTANCES ? 0 : depth)) &&
           (!(want & BREADTH_WANT_EDGES) || check_edges(verifier));
}
