/* The level loop, driving a toy engine: a triangle whose level n holds n + 1 states. */
#include "core/levels.h"
#include "core/team.h"
#include "support/testing.h"

enum { LAST_LEVEL = 9 };
#define NO_GOAL UINT64_MAX

typedef struct toy {
    uint64_t goal_level, max_steps;
    bool pruned;
    uint64_t cancel_at_depth; /* 0: never */
    uint64_t counted[8];
    level_loop loop;
} toy;

static unsigned toy_width(void *state) {
    const level_loop *loop = &((toy *)state)->loop;
    return loop->proved < 4 ? 1 : 3;
}

static void count_share(void *state, unsigned member, unsigned members) {
    toy *toy = state;
    const uint64_t states = toy->loop.proved + 1;
    toy->counted[member] =
        team_share(states, member + 1, members) - team_share(states, member, members);
}

static void toy_round(void *state, level_loop *loop, unsigned width) {
    toy *toy = state;
    if (loop->proved > LAST_LEVEL) {
        levels_exhausted(loop);
    } else if (loop->proved == toy->goal_level) {
        levels_found(loop, toy->goal_level);
    } else {
        memset(toy->counted, 0, sizeof toy->counted);
        team_run(loop->run, width, count_share, toy);
        levels_count(loop, toy->counted[0] + toy->counted[1] + toy->counted[2]);
    }
}

static bool toy_has_more(void *state) { return ((toy *)state)->loop.proved <= LAST_LEVEL; }

static bool go_on(const breadth_progress *progress, void *context) {
    const toy *toy = context;
    return !toy->cancel_at_depth || progress->depth < toy->cancel_at_depth;
}

static breadth_result *search(toy toy, breadth_status expected) {
    static const level_engine engine = {
        .width = toy_width, .round = toy_round, .has_more = toy_has_more};
    breadth_options options = stressed(3);
    options.on_progress = go_on;
    options.context = &toy;
    run run;
    assert_true(run_begin(&run, &options, NULL));
    toy.loop = (level_loop){.run = &run,
                            .result = result_new(&run),
                            .max_steps = toy.max_steps,
                            .exploring = toy.goal_level == NO_GOAL,
                            .keep_levels = true,
                            .pruned = toy.pruned};
    levels_search(&toy.loop, &engine, &toy);
    breadth_result *result;
    assert_int_equal(result_deliver(&run, toy.loop.result, &result), expected);
    return result;
}

/* Frees the result. */
static void assert_counted_to(breadth_result *result, uint64_t depth) {
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(result, &count);
    assert_int_equal(count, depth + 1);
    for (uint64_t level = 0; level < count; level++) assert_int_equal(levels[level], level + 1);
    assert_int_equal(breadth_result_depth(result), depth);
    assert_int_equal(breadth_result_states(result), (depth + 1) * (depth + 2) / 2);
    assert_int_equal(breadth_result_threads(result), depth < 4 ? 1 : 3);
    breadth_result_free(result);
}

static void exploring_is_complete_only_if_nothing_was_hidden(void **state) {
    (void)state;
    static const uint64_t limits[] = {0, 3, LAST_LEVEL - 1, LAST_LEVEL, 10, BREADTH_NO_LIMIT};
    for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
        const toy toy = {NO_GOAL, limits[i / 2], .pruned = i % 2};
        breadth_result *result = search(toy, BREADTH_OK);
        assert_int_equal(breadth_result_outcome(result), BREADTH_EXPLORED);
        assert_int_equal(breadth_result_complete(result),
                         toy.max_steps >= LAST_LEVEL && !toy.pruned);
        assert_counted_to(result, toy.max_steps < LAST_LEVEL ? toy.max_steps : LAST_LEVEL);
    }
}

static void a_limit_is_never_taken_for_no_path(void **state) {
    (void)state;
    static const struct {
        uint64_t goal_level, max_steps;
        bool pruned;
        breadth_outcome outcome;
    } cases[] = {
        {0, 0, false, BREADTH_FOUND},
        {6, 6, true, BREADTH_FOUND},
        {6, 5, false, BREADTH_LIMIT},
        {99, BREADTH_NO_LIMIT, false, BREADTH_UNREACHABLE},
        {99, BREADTH_NO_LIMIT, true, BREADTH_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const toy toy = {cases[i].goal_level, cases[i].max_steps, .pruned = cases[i].pruned};
        breadth_result *result = search(toy, BREADTH_OK);
        assert_int_equal(breadth_result_outcome(result), cases[i].outcome);
        if (cases[i].outcome == BREADTH_FOUND)
            assert_int_equal(breadth_result_steps(result), toy.goal_level);
        breadth_result_free(result);
    }
}

static void a_cancelled_search_keeps_its_completed_levels(void **state) {
    (void)state;
    for (uint64_t depth = 1; depth <= LAST_LEVEL; depth++) {
        breadth_result *result =
            search((toy){NO_GOAL, BREADTH_NO_LIMIT, .cancel_at_depth = depth}, BREADTH_CANCELLED);
        assert_int_equal(breadth_result_outcome(result), BREADTH_STOPPED);
        assert_false(breadth_result_complete(result));
        assert_counted_to(result, depth);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exploring_is_complete_only_if_nothing_was_hidden),
        cmocka_unit_test(a_limit_is_never_taken_for_no_path),
        cmocka_unit_test(a_cancelled_search_keeps_its_completed_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
