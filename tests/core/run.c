/* Options from callers of other releases, and what a failure records. */
#include "core/run.h"
#include "support/testing.h"

#include <breadth/io.h>
#include <math.h>

typedef struct later_options {
    breadth_options known;
    uint64_t added;
} later_options;

static void a_newer_caller_is_refused_only_if_it_uses_what_is_new(void **state) {
    (void)state;
    later_options options = {stressed(5), 0};
    options.known.size = sizeof options;
    run run;
    breadth_error error;
    assert_true(run_begin(&run, &options.known, &error));
    assert_int_equal(run.options.threads, 5);
    assert_int_equal(run.options.size, sizeof run.options);
    options.added = UINT64_C(1) << 63;
    assert_false(run_begin(&run, &options.known, &error));
    assert_non_null(strstr(error.message, "newer release"));
}

static void an_older_caller_gets_the_defaults_of_what_is_new(void **state) {
    (void)state;
    const breadth_options older = stressed(5);
    later_options current = {breadth_options_defaults(), 42};
    run run;
    assert_true(run_begin(&run, NULL, NULL));
    assert_true(run_accept(&run, &current, sizeof current, sizeof older, &older));
    assert_int_equal(current.known.threads, 5);
    assert_int_equal(current.known.size, sizeof current);
    assert_int_equal(current.added, 42);
}

/* Programs built against any release hold these offsets. New fields go at the end. */
static void fields_stay_where_they_were(void **state) {
    (void)state;
    if (sizeof(void *) != 8) skip();
    assert_int_equal(sizeof(breadth_error), 1024);
    assert_int_equal(offsetof(breadth_options, context), 56);
    assert_int_equal(offsetof(breadth_progress, memory), 40);
    assert_int_equal(offsetof(breadth_grid_query, workspace), 56);
    assert_int_equal(sizeof(breadth_grid_cursor), 24);
    assert_int_equal(offsetof(breadth_space_query, cluster), 64);
    assert_int_equal(offsetof(breadth_cluster, context), 32);
    assert_int_equal(offsetof(breadth_read_options, encoding), 24);
}

static void senseless_options_are_refused(void **state) {
    (void)state;
    breadth_options cases[3] = {{0}, breadth_options_defaults(), breadth_options_defaults()};
    cases[1].timeout_seconds = -1;
    cases[2].timeout_seconds = NAN;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run run;
        assert_false(run_begin(&run, &cases[i], NULL));
        assert_int_equal(run_status(&run), BREADTH_INVALID);
    }
}

static void the_first_failure_is_the_one_reported(void **state) {
    (void)state;
    breadth_options options = breadth_options_defaults();
    options.timeout_seconds = 1e-12;
    run run;
    breadth_error error;
    assert_true(run_begin(&run, &options, &error));
    assert_false(run_fail(&run, BREADTH_IO_FAILED, "disk %d", 2));
    assert_false(run_fail(&run, BREADTH_INVALID, "a consequence"));
    assert_false(run_poll(&run));
    assert_int_equal(run_status(&run), BREADTH_IO_FAILED);
    assert_string_equal(error.message, "disk 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newer_caller_is_refused_only_if_it_uses_what_is_new),
        cmocka_unit_test(an_older_caller_gets_the_defaults_of_what_is_new),
        cmocka_unit_test(fields_stay_where_they_were),
        cmocka_unit_test(senseless_options_are_refused),
        cmocka_unit_test(the_first_failure_is_the_one_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
