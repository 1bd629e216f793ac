/* Options that make no sense, and what a failure records. */
#include "core/run.h"
#include "support/testing.h"

#include <breadth/io.h>
#include <math.h>

static void senseless_options_are_refused(void **state) {
    (void)state;
    breadth_options cases[] = {{.timeout_seconds = -1}, {.timeout_seconds = NAN}};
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
        cmocka_unit_test(senseless_options_are_refused),
        cmocka_unit_test(the_first_failure_is_the_one_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
