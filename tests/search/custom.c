/* Callers' own spaces: seeded graphs whose states take any number of bytes. */
#include "strings/cases.h"

#include <breadth/custom.h>
#include <stdio.h>

enum { MOST_NODES = 60, MOST_BYTES = 40 };

/* A state is a node's number in its last byte, after zeros and ones that depend on it. */
typedef struct network {
    size_t nodes, bytes;
    bool arcs[MOST_NODES][MOST_NODES], goals[MOST_NODES];
    char states[MOST_NODES][MOST_BYTES];
    size_t failing; /* a node that the functions cannot take */
} network;

static breadth_status emit_neighbours(const network *network, const char *state, bool backwards,
                                      breadth_emitter *emitter, breadth_error *error) {
    size_t node = (unsigned char)state[network->bytes - 1];
    if (node == network->failing) {
        snprintf(error->message, sizeof error->message, "node %zu is 100%% {broken}", node);
        return BREADTH_IO_FAILED;
    }
    for (size_t other = 0; other < network->nodes; other++)
        if (backwards ? network->arcs[other][node] : network->arcs[node][other])
            breadth_emit(emitter, network->states[other]);
    return BREADTH_OK;
}

static breadth_status forwards(const void *state, breadth_emitter *emitter, void *context,
                               breadth_error *error) {
    return emit_neighbours(context, state, false, emitter, error);
}

static breadth_status backwards(const void *state, breadth_emitter *emitter, void *context,
                                breadth_error *error) {
    return emit_neighbours(context, state, true, emitter, error);
}

static breadth_status test_goal(const void *state, bool *is_goal, void *context,
                                breadth_error *error) {
    (void)error;
    const network *network = context;
    size_t node = ((const unsigned char *)state)[network->bytes - 1];
    *is_goal = network->goals[node];
    return node == network->failing ? BREADTH_CANCELLED : BREADTH_OK;
}

static breadth_custom begin_network(network *network, size_t nodes, size_t bytes) {
    *network = (struct network){nodes, bytes, .failing = SIZE_MAX};
    for (size_t node = 0; node < nodes; node++) {
        for (size_t i = 0; i < bytes; i++) network->states[node][i] = (node + i) % 3 ? 0 : '\xff';
        network->states[node][bytes - 1] = (char)node;
    }
    breadth_custom custom = breadth_custom_defaults();
    custom.state_bytes = bytes;
    custom.successors = forwards;
    custom.context = network;
    return custom;
}

static breadth_space *space_from(const breadth_custom *custom) {
    breadth_space *space;
    assert_int_equal(breadth_space_from_custom(custom, NULL, &space, NULL), BREADTH_OK);
    return space;
}

/* By relaxing every arc again and again. MOST_NODES if there is no path. */
static size_t steps_to_a_goal(const network *network, size_t start) {
    size_t steps[MOST_NODES], least = MOST_NODES;
    for (size_t i = 0; i < MOST_NODES; i++) steps[i] = i == start ? 0 : MOST_NODES;
    for (size_t round = 0; round < network->nodes; round++)
        for (size_t a = 0; a < network->nodes; a++)
            for (size_t b = 0; steps[a] == round && b < network->nodes; b++)
                if (network->arcs[a][b] && steps[b] > round) steps[b] = round + 1;
    for (size_t i = 0; i < network->nodes; i++)
        if (network->goals[i] && steps[i] < least) least = steps[i];
    return least;
}

static void check_network(uint64_t seed, uint64_t *outcomes) {
    static const size_t sizes[] = {1, 2, 7, 8, 9, 15, 16, 17, 23, 24, MOST_BYTES};
    static network network;
    chance chance = {seed};
    size_t nodes = 1 + chance_below(&chance, MOST_NODES);
    breadth_custom custom = begin_network(&network, nodes, sizes[seed % COUNT_OF(sizes)]);
    custom.symmetric = chance_below(&chance, 4) == 0;
    custom.predecessors = chance_below(&chance, 2) ? backwards : NULL;
    custom.goal_test = chance_below(&chance, 2) ? test_goal : NULL;
    for (size_t arcs = nodes * (1 + chance_below(&chance, 3)); arcs; arcs--) {
        size_t a = chance_below(&chance, nodes), b = chance_below(&chance, nodes);
        network.arcs[a][b] = true;
        network.arcs[b][a] |= custom.symmetric;
    }
    const char *start = network.states[0], *goals[2];
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        size_t node = chance_below(&chance, nodes);
        network.goals[node] = true;
        goals[i] = network.states[node];
    }
    breadth_space_query query = query_for(&start, goals, (unsigned)chance_below(&chance, 256));
    query.goal_count = chance_below(&chance, 2) * COUNT_OF(goals);
    if (chance_below(&chance, 3) == 0) query.max_steps = chance_below(&chance, 4);

    breadth_space *space = space_from(&custom);
    breadth_options options = stressed(1 + (unsigned)(seed % 3));
    breadth_result *result = solve(space, &query, &options);
    size_t steps = steps_to_a_goal(&network, 0);
    bool seeks = query.goal_count || custom.goal_test;
    bool found = seeks && steps < MOST_NODES && steps <= query.max_steps;
    assert_int_equal(breadth_result_outcome(result) == BREADTH_EXPLORED, !seeks);
    assert_int_equal(breadth_result_outcome(result) == BREADTH_FOUND, found);
    if (found) assert_int_equal(breadth_result_steps(result), steps);
    assert_int_equal(breadth_space_result_state_bytes(result), custom.state_bytes);
    outcomes[breadth_result_outcome(result)]++;
    breadth_result_free(result);
    breadth_space_free(space);
}

static void random_networks(void **state) {
    (void)state;
    uint64_t outcomes[BREADTH_STOPPED + 1] = {0};
    for (uint64_t seed = 0; seed < soaked(600); seed++) check_network(seed, outcomes);
    for (size_t outcome = 0; outcome < BREADTH_STOPPED; outcome++)
        assert_true(outcomes[outcome] > 10);
}

/* The verifier searches such a space from both ends. */
static void wrong_lengths_are_caught(void **state) {
    (void)state;
    static network chain;
    breadth_custom custom = begin_network(&chain, 10, 3);
    custom.predecessors = backwards;
    for (size_t i = 1; i < chain.nodes; i++) chain.arcs[i - 1][i] = true;
    breadth_space *space = space_from(&custom);
    breadth_space_query query = query_for(STRINGS(chain.states[0]), STRINGS(chain.states[9]), 0);
    breadth_result *found = solve(space, &query, NULL);
    query.max_steps = 8;
    breadth_result *none = solve(space, &query, NULL);
    query.max_steps = 9;
    assert_int_equal(breadth_space_verify(space, &query, none, NULL, NULL), BREADTH_WRONG_ANSWER);
    chain.arcs[4][6] = true;
    assert_int_equal(breadth_space_verify(space, &query, found, NULL, NULL), BREADTH_WRONG_ANSWER);
    chain.arcs[4][6] = chain.arcs[4][5] = false;
    assert_int_equal(breadth_space_verify(space, &query, found, NULL, NULL), BREADTH_WRONG_ANSWER);
    breadth_result_free(found);
    breadth_result_free(none);
    breadth_space_free(space);
}

static void expect_failure(const breadth_custom *custom, const char *start, const char *goal,
                           breadth_status status, const char *says) {
    breadth_space *space = space_from(custom);
    breadth_space_query query = query_for(&start, goal ? &goal : NULL, BREADTH_WANT_MOVES);
    breadth_options options = stressed(3);
    breadth_result *result;
    breadth_error error;
    assert_int_equal(breadth_space_search(space, &query, &options, &result, &error), status);
    assert_string_equal(error.message, says);
    assert_true(!result || breadth_result_outcome(result) == BREADTH_STOPPED);
    breadth_result_free(result);
    breadth_space_free(space);
}

static void failures_reach_the_caller(void **state) {
    (void)state;
    static network chain;
    breadth_custom custom = begin_network(&chain, 10, 3);
    for (size_t i = 1; i < chain.nodes; i++) chain.arcs[i - 1][i] = true;
    expect_failure(&custom, NULL, NULL, BREADTH_INVALID, "start 1 is NULL");

    /* These predecessors lead the wrong way. */
    custom.predecessors = forwards;
    chain.arcs[9][2] = true;
    expect_failure(&custom, chain.states[0], chain.states[9], BREADTH_INVALID,
                   "the space's functions do not agree with each other");

    chain.failing = 5;
    expect_failure(&custom, chain.states[0], NULL, BREADTH_IO_FAILED, "node 5 is 100% {broken}");
    custom.goal_test = test_goal;
    expect_failure(&custom, chain.states[0], NULL, BREADTH_CANCELLED,
                   "one of the space's functions failed");
}

static breadth_status emit_for_ever(const void *state, breadth_emitter *emitter, void *context,
                                    breadth_error *error) {
    (void)state, (void)context, (void)error;
    for (uint64_t next = 0; breadth_emit(emitter, &next);) next++;
    return BREADTH_OK;
}

static void a_function_learns_that_it_must_stop(void **state) {
    (void)state;
    breadth_custom custom = breadth_custom_defaults();
    custom.state_bytes = sizeof(uint64_t);
    custom.successors = emit_for_ever;
    breadth_space *space = space_from(&custom);
    breadth_space_query query = query_for(STRINGS("12345678"), NULL, 0);
    breadth_options options = breadth_options_defaults();
    options.max_memory = 4 << 20;
    breadth_result *result;
    assert_int_equal(breadth_space_search(space, &query, &options, &result, NULL),
                     BREADTH_OUT_OF_MEMORY);
    breadth_result_free(result);
    breadth_space_free(space);
}

static void bad_definitions_are_refused(void **state) {
    (void)state;
    const breadth_custom customs[] = {{.state_bytes = 0, .successors = forwards},
                                      {BREADTH_MAX_STATE_BYTES + 1, .successors = forwards},
                                      {.state_bytes = 1}};
    for (size_t i = 0; i <= COUNT_OF(customs); i++) {
        breadth_space *space;
        const breadth_custom *custom = i < COUNT_OF(customs) ? &customs[i] : NULL;
        assert_int_equal(breadth_space_from_custom(custom, NULL, &space, NULL), BREADTH_INVALID);
        assert_null(space);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_networks),
        cmocka_unit_test(wrong_lengths_are_caught),
        cmocka_unit_test(failures_reach_the_caller),
        cmocka_unit_test(a_function_learns_that_it_must_stop),
        cmocka_unit_test(bad_definitions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
