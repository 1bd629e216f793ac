/* The statistics of a summary. */
#include "cli/output/totals.h"
#include "support/testing.h"

#include <math.h>

static void assert_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) fail_msg("%.12g is not %.12g", value, expected);
}

/* From Newcombe, "Two-sided confidence intervals for the single proportion" (1998). */
static void intervals_are_wilsons(void **state) {
    (void)state;
    static const struct {
        uint64_t found, runs;
        double low, high;
    } cases[] = {{81, 263, 0.2553, 0.3662},
                 {15, 148, 0.0624, 0.1605},
                 {0, 20, 0, 0.1611},
                 {1, 29, 0.0061, 0.1718}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const estimates is = totals_estimate(
            &(totals){.runs = cases[i].runs + 7, .found = cases[i].found, .failed = 7});
        assert_near(is.share_low, cases[i].low, cases[i].found ? 5e-5 : 0);
        assert_near(is.share_high, cases[i].high, 5e-5);
    }
}

static void a_small_spread_among_long_paths_survives(void **state) {
    (void)state;
    const uint64_t length = UINT64_C(1) << 43;
    totals totals = {0};
    for (uint64_t i = 0; i < 4; i++)
        totals_count(&totals,
                     &(verdict){.found = true, .steps = length + i, .measure = 1e9 + (double)i});
    const estimates is = totals_estimate(&totals);
    assert_near(is.steps.mean, (double)length + 1.5, 0);
    assert_near(is.steps.sd, sqrt(5.0 / 3), 1e-12);
    assert_near(is.steps.se, sqrt(5.0 / 12), 1e-12);
    assert_near(is.measure.sd, sqrt(5.0 / 3), 1e-6);
}

static void failures_give_no_figures(void **state) {
    (void)state;
    totals totals = {0};
    totals_count(&totals, &(verdict){.failed = true, .states = 9});
    const estimates is = totals_estimate(&totals);
    assert_true(isnan(is.share) && isnan(is.share_low) && isnan(is.share_high));
    assert_true(isnan(is.steps.mean) && isnan(is.steps.sd) && isnan(is.states.mean));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_are_wilsons),
        cmocka_unit_test(a_small_spread_among_long_paths_survives),
        cmocka_unit_test(failures_give_no_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
