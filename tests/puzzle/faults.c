/* Each allocation fails in turn. The call must say so, or be right, and must leak nothing. */
#include "api/allocator.h"
#include "support/testing.h"

#include <breadth/io.h>

typedef struct task {
    const char *source; /* a path or a spec */
    const char *start;  /* NULL to explore from the solved state */
    uint64_t max_steps;
    uint64_t answer; /* the steps, or else the states */
    unsigned want;
} task;

static breadth_status attempt(const task *task, uint64_t *answer) {
    breadth_options options = stressed(1);
    breadth_space *space;
    breadth_result *result = NULL;
    breadth_status status = *task->source == '/'
                                ? breadth_read_puzzle(task->source, BREADTH_METRIC_DEFAULT, NULL,
                                                      &options, &space, NULL)
                                : breadth_puzzle_generate(task->source, &options, &space, NULL);
    if (status != BREADTH_OK) return status;
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = task->start ? &task->start : &solved;
    query.start_count = 1;
    query.goals = &solved;
    query.goal_count = task->start != NULL;
    query.max_steps = task->max_steps;
    query.want = BREADTH_WANT_LEVELS | BREADTH_WANT_MOVES | task->want;
    status = breadth_space_search(space, &query, &options, &result, NULL);
    if (status == BREADTH_OK) {
        *answer = task->start ? breadth_result_steps(result) : breadth_result_states(result);
        status = breadth_space_verify(space, &query, result, &options, NULL);
    }
    breadth_result_free(result);
    breadth_space_free(space);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    static const task tasks[] = {
        {"pancake:4", NULL, BREADTH_NO_LIMIT, 24, 0},
        {"burnt:3", "2:1,1:1,3", BREADTH_NO_LIMIT, 1, 0},
        {"sliding:2x2", "2,1,3,0", BREADTH_NO_LIMIT, 0, 0},
        {"sliding:2x3", "4,1,3,2,0,5", BREADTH_NO_LIMIT, 5, BREADTH_WANT_ALL_PATHS},
        {DATA_DIR "/cycles.txt", NULL, 2, 10, 0},
        {DATA_DIR "/cube2.tws", NULL, 1, 10, 0},
        {DATA_DIR "/cube2.tws", NULL, 0, 1, BREADTH_WANT_CLASSES},
    };
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        size_t held = allocator_blocks_held(), request = 0;
        do {
            uint64_t answer = tasks[i].answer;
            allocator_refuse(request, request);
            breadth_status status = attempt(&tasks[i], &answer);
            assert_true(status == BREADTH_OK ||
                        (status == BREADTH_OUT_OF_MEMORY && allocator_has_refused()));
            assert_int_equal(answer, tasks[i].answer);
            assert_int_equal(allocator_blocks_held(), held);
            request++;
        } while (allocator_has_refused());
        assert_true(request > 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
