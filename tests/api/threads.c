/* A caller's threads query one loaded problem at once, and get what each would get alone. */
#include "api/attempt.h"
#include "support/testing.h"

#include <pthread.h>

enum { CALLERS = 6, QUERIES = 24, ROOMS_A_SIDE = 48, LETTERS = 6 };

typedef struct caller {
    const breadth_grid *grid;
    const breadth_space *space;
    uint64_t seed;
    attempt attempt;
} caller;

static breadth_cell some_room(chance *chance) {
    uint64_t room = chance_below(chance, ROOMS_A_SIDE * ROOMS_A_SIDE);
    return (breadth_cell){room / ROOMS_A_SIDE * 2, room % ROOMS_A_SIDE * 2};
}

static void *query_grid(void *context) {
    caller *caller = context;
    chance chance = {caller->seed};
    breadth_workspace *workspace = caller->seed % 3 ? breadth_workspace_new() : NULL;
    for (unsigned i = 0; i < QUERIES; i++) {
        const breadth_cell start = some_room(&chance), goal = some_room(&chance);
        breadth_grid_query query = full_grid_query(&start, i % 4 ? &goal : NULL);
        query.moves = (breadth_moves)chance_below(&chance, 3);
        query.workspace = workspace;
        breadth_result_free(attempt_grid_search(&caller->attempt, caller->grid, &query));
    }
    breadth_workspace_free(workspace);
    return NULL;
}

/* Its letters are the binary digits of a number. */
static void spell(char *word, uint64_t number) {
    for (unsigned i = 0; i < LETTERS; i++) word[i] = number >> i & 1 ? 'b' : 'a';
    word[LETTERS] = '\0';
}

static void *query_space(void *context) {
    caller *caller = context;
    chance chance = {caller->seed};
    for (unsigned i = 0; i < QUERIES; i++) {
        char ends[2][LETTERS + 1];
        const char *start = ends[0], *goal = ends[1];
        spell(ends[0], chance_below(&chance, 1 << LETTERS));
        spell(ends[1], chance_below(&chance, 1 << LETTERS));
        /* A letter that the problem lacks must not be learnt where other queries can see it. */
        if (i % 3 == 0) ends[0][0] = (char)('c' + chance_below(&chance, 20));
        const breadth_space_query query = query_for(&start, i % 4 ? &goal : NULL, EVERYTHING);
        breadth_result_free(attempt_space_search(&caller->attempt, caller->space, &query));
    }
    return NULL;
}

/* The crowd goes first, so that anything built on first use is built under contention. */
static void compare_crowd_with_alone(void *(*query)(void *), caller problem) {
    caller callers[CALLERS];
    pthread_t threads[CALLERS];
    for (unsigned i = 0; i < CALLERS; i++) {
        callers[i] = problem;
        callers[i].seed = i;
        callers[i].attempt.options = i % 2 ? stressed(2) : breadth_options_defaults();
        assert_int_equal(pthread_create(&threads[i], NULL, query, &callers[i]), 0);
    }
    for (unsigned i = 0; i < CALLERS; i++) pthread_join(threads[i], NULL);
    for (unsigned i = 0; i < CALLERS; i++) {
        caller alone = problem;
        alone.seed = i;
        alone.attempt = (attempt){breadth_options_defaults(), .verify = true};
        query(&alone);
        assert_int_equal(alone.attempt.status, BREADTH_OK);
        assert_int_equal(callers[i].attempt.status, BREADTH_OK);
        assert_int_equal(callers[i].attempt.digest, alone.attempt.digest);
    }
}

static void one_grid(void **state) {
    (void)state;
    breadth_grid *grid;
    assert_int_equal(breadth_grid_generate("braid:95x95", 1, NULL, &grid, NULL), BREADTH_OK);
    compare_crowd_with_alone(query_grid, (caller){.grid = grid});
    breadth_grid_free(grid);
}

static void one_rule_set(void **state) {
    (void)state;
    static const breadth_rule rules[] = {{"ab", "ba"}, {"aaa", "bab"}};
    breadth_space *space;
    assert_int_equal(breadth_space_from_rules(rules, COUNT_OF(rules), 0, NULL, &space, NULL),
                     BREADTH_OK);
    compare_crowd_with_alone(query_space, (caller){.space = space});
    breadth_space_free(space);
}

static void one_word_list(void **state) {
    (void)state;
    char texts[1 << LETTERS][LETTERS + 1];
    const char *words[1 << LETTERS];
    size_t count = 0;
    for (unsigned number = 0; number < 1 << LETTERS; number++) {
        spell(texts[number], number);
        if (number % 5) words[count++] = texts[number];
    }
    breadth_space *space;
    assert_int_equal(breadth_space_from_words(words, count, 0, NULL, &space, NULL), BREADTH_OK);
    compare_crowd_with_alone(query_space, (caller){.space = space});
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_grid),
        cmocka_unit_test(one_rule_set),
        cmocka_unit_test(one_word_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
