/* The guard is given made-up times, so nothing here depends on the machine. */
#include "core/slowdown.h"
#include "support/testing.h"

/* The seconds for 10,000 rounds that each take one thread 100 microseconds. */
static double total_seconds(double team_round, double hiccup, unsigned *team_rounds) {
    slowdown_guard guard = {0};
    *team_rounds = 0;
    for (unsigned round = 0; round < 10000; round++) {
        bool team = slowdown_allows_team(&guard);
        double seconds = team ? team_round : 100e-6;
        *team_rounds += team;
        slowdown_note(&guard, team ? 2 : 1, 2000,
                      guard.now + seconds + (round == 5000 ? hiccup : 0));
    }
    return guard.now;
}

static void a_quick_team_survives_a_hiccup(void **state) {
    (void)state;
    unsigned team_rounds;
    total_seconds(60e-6, 0.01, &team_rounds);
    assert_int_equal(team_rounds, 9999);
}

static void a_stalling_team_costs_little_and_is_tried_again(void **state) {
    (void)state;
    unsigned team_rounds;
    assert_true(total_seconds(0.01, 0, &team_rounds) < 1.2);
    assert_true(team_rounds > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_team_survives_a_hiccup),
        cmocka_unit_test(a_stalling_team_costs_little_and_is_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
