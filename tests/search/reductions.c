/* A caller's canonical form and lower bound, on seeded graphs that a rotation maps onto themselves.
 */
#include "support/testing.h"

#include <breadth/custom.h>

enum { MOST_NODES = 48, FAR = 255 };

/* Node n is at place n % turns of ring n / turns, and a state is its number. */
typedef struct wheel {
    unsigned nodes, turns;
    bool arcs[MOST_NODES][MOST_NODES], goals[MOST_NODES];
    /* No more than the true distances, and by chance, so not even consistent. */
    uint8_t bounds[MOST_NODES][MOST_NODES];
} wheel;

static unsigned node_of(const void *state) { return *(const uint8_t *)state; }

static unsigned turned(const wheel *w, unsigned node, unsigned by) {
    return node - node % w->turns + (node + by) % w->turns;
}

static breadth_status forwards(const void *state, breadth_emitter *emitter, void *context,
                               breadth_error *error) {
    (void)error;
    const wheel *w = context;
    for (unsigned to = 0; to < w->nodes; to++)
        if (w->arcs[node_of(state)][to]) breadth_emit(emitter, &(uint8_t){(uint8_t)to});
    return BREADTH_OK;
}

static breadth_status backwards(const void *state, breadth_emitter *emitter, void *context,
                                breadth_error *error) {
    (void)error;
    const wheel *w = context;
    for (unsigned from = 0; from < w->nodes; from++)
        if (w->arcs[from][node_of(state)]) breadth_emit(emitter, &(uint8_t){(uint8_t)from});
    return BREADTH_OK;
}

static breadth_status test_goal(const void *state, bool *is_goal, void *context,
                                breadth_error *error) {
    (void)error;
    *is_goal = ((const wheel *)context)->goals[node_of(state)];
    return BREADTH_OK;
}

static uint64_t first_of_ring(void *state, void *context) {
    const wheel *w = context;
    *(uint8_t *)state = (uint8_t)(node_of(state) - node_of(state) % w->turns);
    return w->turns;
}

static uint64_t at_least(const void *from, const void *to, void *context) {
    const wheel *w = context;
    unsigned least = FAR;
    for (unsigned node = 0; node < w->nodes; node++)
        if ((to ? node == node_of(to) : w->goals[node]) && w->bounds[node_of(from)][node] < least)
            least = w->bounds[node_of(from)][node];
    return least == FAR ? BREADTH_NO_LIMIT : least;
}

static void set_bounds(chance *chance, wheel *w) {
    const unsigned n = w->nodes, pairs = n * n, slack = (unsigned)chance_below(chance, 12);
    for (unsigned i = 0; i < pairs; i++)
        w->bounds[i / n][i % n] = i / n == i % n ? 0 : w->arcs[i / n][i % n] ? 1 : FAR;
    for (unsigned via = 0; via < n; via++)
        for (unsigned from = 0; from < n; from++)
            for (unsigned to = 0; to < n; to++)
                if (w->bounds[from][via] + w->bounds[via][to] < w->bounds[from][to])
                    w->bounds[from][to] = w->bounds[from][via] + w->bounds[via][to];
    for (unsigned i = 0; n && i < pairs; i++) {
        uint8_t *bound = &w->bounds[i / n][i % n];
        const unsigned less = (unsigned)chance_below(chance, slack + 1);
        if (*bound != FAR || slack % 2) *bound = (uint8_t)(*bound % FAR > less ? *bound - less : 0);
    }
}

static breadth_custom make_wheel(chance *chance, wheel *w) {
    const unsigned turns = 1 + (unsigned)chance_below(chance, 4),
                   rings = 2 + (unsigned)chance_below(chance, 11);
    breadth_custom custom = {.state_bytes = 1,
                             .successors = forwards,
                             .context = w,
                             .symmetric = chance_below(chance, 3) == 0};
    *w = (wheel){.nodes = turns * rings, .turns = turns};
    for (unsigned arc = 0; arc < (custom.symmetric ? 1 : 2) * rings + 1; arc++) {
        const unsigned from = (unsigned)chance_below(chance, w->nodes),
                       to = (unsigned)chance_below(chance, w->nodes);
        for (unsigned by = 0; by < turns; by++) {
            w->arcs[turned(w, from, by)][turned(w, to, by)] = true;
            w->arcs[turned(w, to, by)][turned(w, from, by)] |= custom.symmetric;
            w->goals[w->nodes - 1 - by] = true;
        }
    }
    set_bounds(chance, w);
    if (chance_below(chance, 3)) custom.predecessors = backwards;
    if (chance_below(chance, 3)) custom.canonical = first_of_ring;
    if (chance_below(chance, 2)) custom.lower_bound = at_least;
    if (chance_below(chance, 4) == 0) custom.goal_test = test_goal;
    return custom;
}

static void reductions_change_no_answer(void **state) {
    (void)state;
    chance chance = {1};
    uint64_t outcomes[BREADTH_EXPLORED + 1] = {0}, counted_by_class = 0;
    uint8_t numbers[MOST_NODES];
    const char *states[MOST_NODES];
    for (size_t i = 0; i < MOST_NODES; i++) {
        numbers[i] = (uint8_t)i;
        states[i] = (const char *)&numbers[i];
    }
    for (uint64_t round = 0; round < slow_cases(3000); round++) {
        wheel w;
        const breadth_custom custom = make_wheel(&chance, &w);
        breadth_space *space;
        assert_int_equal(breadth_space_from_custom(&custom, NULL, &space, NULL), BREADTH_OK);
        /* Ends make up a whole ring, or only a part of one. */
        breadth_space_query query = breadth_space_query_defaults();
        query.starts = states;
        query.start_count = chance_below(&chance, 2) ? w.turns : 1;
        query.goals = states + w.nodes - w.turns;
        query.goal_count = chance_below(&chance, 3) == 0 ? 0
                           : chance_below(&chance, 3)    ? w.turns
                                                         : 1;
        query.want =
            BREADTH_WANT_LEVELS | BREADTH_WANT_MOVES | (round % 2 ? BREADTH_WANT_ALL_PATHS : 0);
        if (query.start_count == w.turns && round % 3 == 0) query.want |= BREADTH_WANT_CLASSES;
        if (round % 5 == 0) query.max_steps = chance_below(&chance, 5);
        const breadth_options options = stressed(round % 64 ? 1 : 3);
        breadth_result *result;
        breadth_error error;
        if (breadth_space_search(space, &query, &options, &result, &error) ||
            breadth_space_verify(space, &query, result, NULL, &error))
            fail_msg("round %u: %s", (unsigned)round, error.message);
        outcomes[breadth_result_outcome(result)]++;
        uint64_t count;
        const uint64_t *levels = breadth_result_levels(result, &count),
                       *classes = breadth_result_classes(result);
        for (uint64_t i = 0; classes && i < count; i++, counted_by_class++)
            assert_int_equal(classes[i] * w.turns, levels[i]);
        breadth_result_free(result);
        breadth_space_free(space);
    }
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) assert_true(outcomes[i] > 0);
    assert_true(counted_by_class > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reductions_change_no_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
