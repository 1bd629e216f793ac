/* What the names of scale's standard workloads stand for. */
#include "cli/commands/scale/standard.h"
#include "support/testing.h"

static void workloads_grow_with_the_threads(void **state) {
    (void)state;
    static const unsigned doublings[][2] = {{1, 0}, {4, 0}, {5, 1}, {8, 1}, {64, 4}, {1024, 8}};
    for (size_t i = 0; i < COUNT_OF(doublings); i++)
        assert_int_equal(standard_doublings(doublings[i][0]), doublings[i][1]);
}

static void a_name_gives_the_size(void **state) {
    (void)state;
    static const char *const names[STANDARD_WORKLOADS][2] = {
        {"explore rooms:16385x16385", "explore rooms:23171x23171"},
        {"solve braid:8193x8193", "solve braid:11587x11587"},
        {"sweep 1000 of kruskal:201x201", "sweep 2000 of kruskal:201x201"},
        {"shuffle 13 a's and 13 b's", "shuffle 14 a's and 13 b's"},
        {"ladder of a million words", "ladder of 2 million words"},
        {"explore pancake:11", "explore pancake:11"}};
    const request asked = {.machine = breadth_options_defaults()};
    for (size_t i = 0; i < STANDARD_WORKLOADS; i++) {
        for (unsigned doublings = 0; doublings < 2; doublings++) {
            standard made;
            breadth_error error;
            assert_int_equal(standard_init(&made, i, doublings, &asked, &error), BREADTH_OK);
            assert_string_equal(made.name, names[i][doublings]);
            if (made.request.input.specs.count)
                assert_non_null(strstr(made.name, made.request.input.specs.words[0]));
            if (made.request.output.is_batch)
                assert_int_equal(made.inputs.count, 1000U << doublings);
            if (made.rules.start) assert_int_equal(strlen(made.rules.start), 26 + doublings);
            if (made.words.start) assert_int_equal(made.words.count, 1000000U << doublings);
            standard_free(&made);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workloads_grow_with_the_threads),
        cmocka_unit_test(a_name_gives_the_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
