/* Lower bounds, held to the true distances, and the searches that they prune to the verifier's. */
#include "puzzle/cases.h"
#include "search/space.h"
#include "support/scratch.h"

#include <stdio.h>

typedef struct subject {
    const char *spec, *moves;
    unsigned most_scrambled; /* so that the verifier can afford it */
} subject;

static const subject SUBJECTS[] = {
    {"sliding:2x2", "U D L R", 20},    {"sliding:2x3", "U D L R", 90},
    {"sliding:3x2", "U D L R", 90},    {"pancake:6", "F2 F3 F4 F5 F6", 9},
    {"burnt:4", "F1 F2 F3 F4", 9},     {"pancake:3", "F2 F3", 4},
    {"sliding:3x3", "U D L R", 14},    {"sliding:4x4", "U D L R", 8},
    {"sliding:5x5", "U D L R", 7},     {"sliding:2x7", "U D L R", 14},
    {"sliding:9x8", "U D L R", 6},     {"burnt:7", "F1 F2 F3 F4 F5 F6 F7", 2},
    {"pancake:66", "F2 F9 F40 F66", 1}};

enum { SMALL_SUBJECTS = 6 };

typedef struct audit {
    run run;
    graph *graph;
    uint64_t bounds, distances;
} audit;

static uint64_t check_graph(run *run, graph *graph, const uint64_t *key, uint64_t steps) {
    const uint64_t bound = graph->bound(graph, key);
    assert_true(bound <= steps);
    assert_int_equal((steps - bound) % graph->stride, 0);
    /* What expand() works out for a successor must be that successor's own bound. */
    successors all = {.run = run, .room = SIZE_MAX}, near = all;
    graph->reach = BREADTH_NO_LIMIT;
    graph->expand(graph, FORWARD, &(slice){key, &(uint32_t){0}, 1, 0}, &all);
    graph->reach = bound - (bound && steps % 2);
    graph->expand(graph, FORWARD, &(slice){key, &(uint32_t){0}, 1, 0}, &near);
    size_t within = 0;
    for (size_t at = 0; at < all.keys.count; at += words_for(graph->key_bits))
        within += graph->bound(graph, all.keys.items + at) <= graph->reach;
    assert_int_equal(near.count, within);
    successors_free(&all);
    successors_free(&near);
    return bound;
}

static bool check_bound(const char *state, uint64_t steps, void *context) {
    audit *audit = context;
    list key = {0};
    assert_true(audit->graph->read(audit->graph, &audit->run, state, &key) && key.count);
    audit->bounds += check_graph(&audit->run, audit->graph, key.items, steps);
    audit->distances += steps;
    memory_free(&audit->run, key.items);
    return true;
}

static void no_bound_is_too_high(void **state) {
    (void)state;
    chance chance = {1};
    for (uint64_t round = 0; round < slow_cases(3 * (COUNT_OF(SUBJECTS) - 1)); round++) {
        const subject *subject = &SUBJECTS[round % (COUNT_OF(SUBJECTS) - 1)];
        breadth_space *space = named_puzzle(subject->spec);
        char goal[STATE_BYTES];
        scramble_by_chance(&chance, space, subject->moves, 99, goal);
        const char *end = goal;
        breadth_space_query query = puzzle_query(&end, NULL, BREADTH_WANT_DISTANCES);
        query.max_steps = affordable_steps(space, query, 2000);
        breadth_result *result = searched(space, &query, NULL);
        audit audit = {0};
        run_begin(&audit.run, NULL, NULL);
        query = puzzle_query(&end, &end, 0);
        audit.graph = space->kind->make_graph(&audit.run, space, &query);
        /* First with no pattern tables, then with ever larger ones. */
        for (uint64_t entries = 1; entries < 1 << 17; entries <<= 8) {
            assert_true(audit.graph->sharpen(audit.graph, &audit.run, entries));
            breadth_space_result_each_distance(result, check_bound, &audit, NULL, NULL);
            assert_true(3 * audit.bounds > audit.distances);
        }
        audit.graph->free(audit.graph, &audit.run);
        breadth_result_free(result);
        breadth_space_free(space);
    }
}

/* With fewer flips, a goal may be out of reach for no reason that is known beforehand. */
static breadth_space *with_fewer_flips(chance *chance, breadth_space *whole) {
    char flips[32];
    snprintf(flips, sizeof flips, "F%u,F%u,F6", 2 + (unsigned)chance_below(chance, 4),
             2 + (unsigned)chance_below(chance, 4));
    breadth_space *space;
    assert_int_equal(breadth_puzzle_only(whole, flips, NULL, &space, NULL), BREADTH_OK);
    breadth_space_free(whole);
    return space;
}

static void pruned_searches_are_exact(void **state) {
    (void)state;
    chance chance = {2};
    uint64_t outcomes[BREADTH_LIMIT + 1] = {0};
    for (uint64_t round = 0; round < slow_cases(1000); round++) {
        const subject *subject =
            &SUBJECTS[chance_below(&chance, round % 4 ? SMALL_SUBJECTS : COUNT_OF(SUBJECTS))];
        breadth_space *space = named_puzzle(subject->spec);
        if (strcmp(subject->spec, "pancake:6") == 0 && round % 2)
            space = with_fewer_flips(&chance, space);
        char ends[4][STATE_BYTES];
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            scramble_by_chance(&chance, space, subject->moves, subject->most_scrambled, ends[i]);
        if (subject < SUBJECTS + SMALL_SUBJECTS && round % 7 == 0)
            swap_two_pieces(&chance, space, ends[1]);
        const char *starts[] = {ends[0], ends[1]}, *goals[] = {ends[2], ends[3]};
        breadth_space_query query =
            puzzle_query(starts, goals, BREADTH_WANT_MOVES | BREADTH_WANT_ALL_PATHS);
        query.start_count += round % 3 == 0;
        query.goal_count += round % 5 == 0;
        if (chance_below(&chance, 3) == 0) query.max_steps = chance_below(&chance, 16);
        const breadth_options options = stressed(round % 33 ? 1 : 3);
        breadth_result *result = verified(space, &query, &options);
        outcomes[breadth_result_outcome(result)]++;
        if (breadth_result_outcome(result) == BREADTH_LIMIT)
            assert_int_equal(breadth_result_depth(result), query.max_steps);
        /* Now a dive may find it, and must give the same path. */
        query.want = BREADTH_WANT_MOVES;
        breadth_result *dived =
            (breadth_result_outcome(result) == BREADTH_FOUND ? searched : verified)(space, &query,
                                                                                    NULL);
        if (round % 40 == 0) assert_ranks_agree(space, &query, 2 + round / 40 % 2, dived);
        if (breadth_result_outcome(result) == BREADTH_FOUND)
            assert_same_and_free(dived, result);
        else
            breadth_result_free(dived);
        breadth_result_free(result);
        breadth_space_free(space);
    }
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) assert_true(outcomes[i] > 0);
}

static const char *const KORF_12 = "14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15";
static const char *const IN_ORDER = "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15";

static bool count_down(const breadth_progress *progress, void *polls) {
    (void)progress;
    return --*(uint64_t *)polls > 0;
}

static void a_stopped_search_carries_on(void **state) {
    (void)state;
    breadth_space *space = named_puzzle("sliding:4x4");
    breadth_space_query query =
        puzzle_query(&KORF_12, &IN_ORDER, BREADTH_WANT_MOVES | BREADTH_WANT_ALL_PATHS);
    breadth_result *right = searched(space, &query, NULL), *result = NULL;
    assert_int_equal(breadth_result_steps(right), 45);
    query.checkpoint = "saved";
    uint64_t polls, resumed = 0;
    breadth_options options = stressed(1);
    options.on_progress = count_down;
    options.context = &polls;
    for (uint64_t allowed = 50;; allowed += allowed / 2) {
        polls = allowed;
        const breadth_status status = breadth_space_search(space, &query, &options, &result, NULL);
        resumed += breadth_space_result_resumed_at(result, NULL);
        if (status == BREADTH_OK) break;
        assert_int_equal(status, BREADTH_CANCELLED);
        assert_in_range(breadth_result_depth(result), 34, 44); /* the start's bound is 35 */
        breadth_result_free(result);
    }
    assert_true(resumed > 2);
    assert_same_and_free(result, right);
    breadth_result_free(right);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_bound_is_too_high),
                                       cmocka_unit_test(pruned_searches_are_exact),
                                       scratch_test(a_stopped_search_carries_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
