/* Specs, limits, progress and cancellation. */
#include "support/testing.h"

#include <breadth/generate.h>

static const char *const LARGE[] = {"open:1500x1500",        "noise:1500x1500", "rooms:1500x1500",
                                    "backtracker:1500x1500", "eller:1500x1500", "snake:1500x1500",
                                    "kruskal:1500x1500",     "braid:1500x1500", "kruskal:61x61x61"};

static void assert_fails(const char *spec, const breadth_options *options, breadth_status status,
                         const char *cause) {
    breadth_error error;
    breadth_grid *grid = (breadth_grid *)&error;
    assert_int_equal(breadth_grid_generate(spec, 1, options, &grid, &error), status);
    assert_null(grid);
    if (!strstr(error.message, cause)) fail_msg("no \"%s\" in: %s", cause, error.message);
}

static void bad_specs_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {NULL, "missing"},
        {"", "kinds are"},
        {"prim:9x9", "kinds are"},
        {"ope:9x9", "kinds are"},
        {"9x9", "kinds are"},
        {"open", "as in open:"},
        {"open:9", "ROWSxCOLS"},
        {"open:9x", "ROWSxCOLS"},
        {"open::9x9", "ROWSxCOLS"},
        {"open:-9x9", "ROWSxCOLS"},
        {"open:9x9x9x9", "LAYERSxROWSxCOLS"},
        {"open:9x9x", "LAYERSxROWSxCOLS"},
        {"rooms:9x9x9", "only open, sites and kruskal"},
        {"open:0x9x9", "at least one layer"},
        {"kruskal:3251x3251x3251", "limit"},
        {"open:9x1e3", "ROWSxCOLS"},
        {"open:0x9", "at least one"},
        {"open:4000000001x1", "limit"},
        {"open:4000000000x4000000000", "limit"},
        {"open:18446744073709551617x1", "limit"},
        {"kruskal:9x9:0.3", "only noise"},
        {"noise:9x9:", "0 to 1"},
        {"noise:9x9:.", "0 to 1"},
        {"noise:9x9:35", "0 to 1"},
        {"noise:9x9:0,35", "0 to 1"},
        {"noise:9x9:-0.1", "0 to 1"},
        {"noise:9x9:nan", "0 to 1"},
        {"noise:9x9:1.00000000000001", "0 to 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t rows, cols;
        assert_fails(cases[i][0], NULL, BREADTH_INVALID, cases[i][1]);
        assert_int_equal(breadth_grid_spec_size(cases[i][0], &rows, &cols, NULL), BREADTH_INVALID);
    }
}

static void a_size_is_known_without_generating(void **state) {
    (void)state;
    uint64_t rows, cols;
    assert_int_equal(breadth_grid_spec_size("noise:4000000000X07:0.1", &rows, &cols, NULL),
                     BREADTH_OK);
    assert_int_equal(rows, 4000000000U);
    assert_int_equal(cols, 7);
    breadth_shape shape;
    assert_int_equal(breadth_grid_spec_shape("sites:3x4x5:0.1", &shape, NULL), BREADTH_OK);
    assert_true(shape.axes == 3 && shape.layers == 3 && shape.rows == 4 && shape.cols == 5);
    double density;
    assert_int_equal(breadth_grid_spec_density("sites:2x2:.375", &density, NULL), BREADTH_OK);
    assert_true(density == 0.375);
    assert_int_equal(breadth_grid_spec_density("eller:2x2", &density, NULL), BREADTH_OK);
    assert_true(density == -1);
}

static void limits_stop_every_kind(void **state) {
    (void)state;
    breadth_options small = breadth_options_defaults(), brief = small;
    small.max_memory = 100000;
    brief.timeout_seconds = 1e-12;
    for (size_t i = 0; i < COUNT_OF(LARGE); i++) {
        assert_fails(LARGE[i], &small, BREADTH_OUT_OF_MEMORY, "memory");
        assert_fails(LARGE[i], &brief, BREADTH_TIMED_OUT, "time");
    }
}

typedef struct watcher {
    unsigned reports, cancel_at;
    double most_done;
} watcher;

static bool watch(const breadth_progress *progress, void *context) {
    watcher *watcher = context;
    if (progress->share_done > watcher->most_done) watcher->most_done = progress->share_done;
    return ++watcher->reports != watcher->cancel_at;
}

static void work_is_reported_and_can_be_cancelled(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(LARGE); i++) {
        watcher whole = {0};
        breadth_options options = stressed(1);
        options.on_progress = watch;
        options.context = &whole;
        breadth_grid *grid;
        assert_int_equal(breadth_grid_generate(LARGE[i], 1, &options, &grid, NULL), BREADTH_OK);
        breadth_grid_free(grid);
        assert_true(whole.most_done > 0.5 && whole.most_done <= 1);

        const unsigned moments[] = {1, whole.reports / 2, whole.reports};
        for (size_t m = 0; m < COUNT_OF(moments); m++) {
            watcher cut = {.cancel_at = moments[m]};
            options.context = &cut;
            /* Threads take work as they come to it, so a team's later reports vary in number. */
            options.threads = moments[m] == 1 ? 2 : 1;
            assert_fails(LARGE[i], &options, BREADTH_CANCELLED, "interrupted");
            assert_int_equal(cut.reports, moments[m]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_specs_are_refused_with_the_cause),
        cmocka_unit_test(a_size_is_known_without_generating),
        cmocka_unit_test(limits_stop_every_kind),
        cmocka_unit_test(work_is_reported_and_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
