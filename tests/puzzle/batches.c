/* Queries that share their goal's side, held to the same queries asked one by one. */
#include "puzzle/symmetric.h"
#include "search/perimeter/perimeter.h"

enum { QUERIES = 24 };

typedef struct scrambles {
    breadth_space *space;
    char states[QUERIES + 1][STATE_BYTES];
    const char *ends[QUERIES + 1]; /* the last is the goal */
    breadth_space_query queries[QUERIES];
    breadth_result *results[QUERIES];
    breadth_status statuses[QUERIES];
} scrambles;

static void keep_result(breadth_job *job, void *context) {
    scrambles *s = context;
    s->statuses[job->index] = job->status;
    s->results[job->index] = job->result;
    job->result = NULL;
}

static void pose(chance *chance, scrambles *s, uint64_t round) {
    const symmetric_puzzle puzzle =
        symmetric_by_chance(chance, 3 + (unsigned)(round % 3), 1 + (unsigned)(round % 2));
    s->space = symmetric_space(&puzzle);
    for (size_t i = 0; i <= QUERIES; i++) {
        s->ends[i] = s->states[i];
        if (i % 8 == 7)
            swap_two_pieces(chance, s->space, s->states[i]);
        else
            scramble_by_chance(chance, s->space, puzzle.names, i == QUERIES && round % 4 ? 0 : 9,
                               s->states[i]);
    }
    s->ends[1] = "no state";
    for (size_t i = 0; i < QUERIES; i++) {
        s->queries[i] = puzzle_query(&s->ends[i], &s->ends[QUERIES], BREADTH_WANT_MOVES);
        if (round % 5 == 0) s->queries[i].max_steps = 2 + chance_below(chance, 4);
    }
}

/* The queries that a perimeter of more than the goal answers by itself. */
static uint64_t count_shared(const scrambles *s) {
    run run;
    perimeter perimeter;
    uint64_t shared = 0;
    run_begin(&run, NULL, NULL);
    assert_true(perimeter_make(&run, &perimeter, s->space, s->queries, QUERIES));
    for (size_t i = 2; i < QUERIES && perimeter.table.depth; i++) {
        list path = {0};
        assert_true(perimeter_find_path(&run, &perimeter, &s->queries[i], &path));
        shared += path.count > 0;
        memory_free(&run, path.items);
    }
    perimeter_free(&perimeter);
    return shared;
}

static void a_batch_gives_each_query_its_own_answer(void **state) {
    (void)state;
    static scrambles s;
    chance chance = {1};
    uint64_t rounds = slow_cases(120), shared = 0;
    for (uint64_t round = 0; round < rounds; round++) {
        pose(&chance, &s, round);
        shared += count_shared(&s);
        const breadth_batch batch = {.work = keep_result, .context = &s, .in_turn = true};
        const breadth_options options = stressed(3);
        assert_int_equal(breadth_space_search_many(s.space, s.queries, QUERIES, &batch,
                                                   round % 8 ? NULL : &options, NULL),
                         BREADTH_OK);
        for (size_t i = 0; i < QUERIES; i++) {
            assert_int_equal(s.statuses[i], i == 1 ? BREADTH_INVALID : BREADTH_OK);
            if (i == 1) continue;
            if (breadth_result_outcome(s.results[i]) == BREADTH_FOUND || round % 8)
                assert_same_and_free(searched(s.space, &s.queries[i], NULL), s.results[i]);
            else
                assert_int_equal(
                    breadth_space_verify(s.space, &s.queries[i], s.results[i], NULL, NULL),
                    BREADTH_OK);
            breadth_result_free(s.results[i]);
        }
        breadth_space_free(s.space);
    }
    assert_in_range(shared, rounds * QUERIES / 4, rounds * QUERIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_batch_gives_each_query_its_own_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
