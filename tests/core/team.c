/* Soaks the barrier and the team with more threads than cores. The shared data is plain, so that
 * ThreadSanitizer sees any ordering that is missing. */
#include "core/team.h"
#include "core/machine.h"
#include "core/placement.h"
#include "support/testing.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_MEMBERS = 24, ROUNDS = 120 };

typedef struct relay {
    run run;
    uint64_t batons[MOST_MEMBERS];
    unsigned faults[MOST_MEMBERS], turns[MOST_MEMBERS], expected_turns[MOST_MEMBERS];
    uint64_t start;
    unsigned rounds;
    bool dawdle; /* long enough for the others to fall asleep */
} relay;

static void begin_relay(relay *relay, unsigned threads) {
    *relay = (struct relay){.rounds = 1};
    const breadth_options options = stressed(threads);
    assert_true(run_begin(&relay->run, &options, NULL));
}

static void pass_batons(void *context, unsigned member, unsigned members) {
    relay *relay = context;
    relay->turns[member]++;
    for (unsigned round = 0; round < relay->rounds; round++) {
        if (relay->dawdle && member == round && members > 1) usleep(20000);
        relay->batons[member] = relay->start + round;
        team_barrier(&relay->run, members);
        for (unsigned other = 0; other < members; other++)
            relay->faults[member] += relay->batons[other] != relay->start + round;
        team_barrier(&relay->run, members);
    }
}

static void run_relay(relay *relay, unsigned width) {
    relay->start += ROUNDS;
    team_run(&relay->run, width, pass_batons, relay);
    for (unsigned member = 0; member < width; member++) relay->expected_turns[member]++;
}

static void assert_clean(const relay *relay) {
    for (unsigned member = 0; member < MOST_MEMBERS; member++) {
        assert_int_equal(relay->faults[member], 0);
        assert_int_equal(relay->turns[member], relay->expected_turns[member]);
    }
}

static void no_member_passes_a_barrier_early(void **state) {
    (void)state;
    static const unsigned widths[] = {1, 2, 3, 8, MOST_MEMBERS};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        relay relay;
        begin_relay(&relay, widths[i]);
        relay.rounds = ROUNDS;
        run_relay(&relay, widths[i]);
        assert_clean(&relay);
        assert_int_equal(relay.run.most_threads, widths[i]);
    }
}

static void run_tasks_of_changing_width(void *context) {
    relay *relay = context;
    chance chance = {3};
    for (unsigned task = 0; task < (relay->dawdle ? 8 : ROUNDS); task++)
        run_relay(relay, 1 + (unsigned)chance_below(&chance, team_limit(&relay->run)));
}

static void a_held_team_runs_tasks_of_any_width(void **state) {
    (void)state;
    relay relay;
    begin_relay(&relay, MOST_MEMBERS);
    team_hold(&relay.run, run_tasks_of_changing_width, &relay);
    assert_clean(&relay);
    assert_int_equal(relay.turns[0], ROUNDS);
    assert_int_equal(relay.run.memory_held, 0);
}

static void sleepers_are_woken(void **state) {
    (void)state;
    relay relay;
    begin_relay(&relay, 4);
    relay.dawdle = true;
    relay.rounds = 2;
    team_hold(&relay.run, run_tasks_of_changing_width, &relay);
    assert_clean(&relay);
}

static void a_team_makes_do_with_the_threads_it_is_granted(void **state) {
    (void)state;
    relay relay;
    begin_relay(&relay, 8);
    const int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(0);
    team_run(&relay.run, 8, pass_batons, &relay);
    omp_set_max_active_levels(levels);
    relay.expected_turns[0] = 1;
    assert_clean(&relay);
    assert_int_equal(relay.run.most_threads, 1);
}

static unsigned threads_in_process(void) {
    struct stat status;
    return stat("/proc/self/task", &status) == 0 ? (unsigned)status.st_nlink - 2 : 0;
}

typedef struct growth {
    relay relay;
    unsigned threads[MOST_MEMBERS + 1]; /* after a task of each width */
} growth;

static void run_ever_wider_tasks(void *context) {
    growth *growth = context;
    for (unsigned width = 1; width <= MOST_MEMBERS; width++) {
        run_relay(&growth->relay, width);
        growth->threads[width] = threads_in_process();
    }
}

static void *hold_growing_team(void *context) {
    growth *growth = context;
    growth->threads[0] = threads_in_process();
    team_hold(&growth->relay.run, run_ever_wider_tasks, growth);
    return NULL;
}

/* On a new thread, which has had no team before. */
static void threads_start_only_when_tasks_need_them(void **state) {
    (void)state;
    growth growth;
    begin_relay(&growth.relay, 64);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, hold_growing_team, &growth), 0);
    pthread_join(thread, NULL);
    assert_clean(&growth.relay);
    for (unsigned width = 1; width <= MOST_MEMBERS; width++)
        assert_in_range(growth.threads[width], width, growth.threads[0] + 2 * width + 1);
}

static void run_inner_team(void *context, unsigned member, unsigned members) {
    relay *relays = context;
    omp_set_max_active_levels(omp_get_active_level() + 1);
    team_barrier(&relays[0].run, members);
    run_relay(&relays[1 + member], 6);
    team_barrier(&relays[0].run, members);
}

static void a_member_may_lead_a_team_of_its_own(void **state) {
    (void)state;
    relay relays[1 + 6];
    for (size_t i = 0; i < COUNT_OF(relays); i++) begin_relay(&relays[i], 6);
    team_run(&relays[0].run, 6, run_inner_team, relays);
    for (size_t i = 0; i < COUNT_OF(relays); i++) assert_clean(&relays[i]);
}

static bool relay_succeeds(void) {
    relay relay;
    begin_relay(&relay, 3);
    run_relay(&relay, 3);
    return relay.turns[2] == 1 && !relay.faults[0];
}

static void both_sides_of_a_fork_have_teams(void **state) {
    (void)state;
#ifdef BREADTH_THREAD_SANITIZER
    skip(); /* it forbids threads in the child of a process that has any */
#endif
    assert_true(relay_succeeds());
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(!relay_succeeds());
    }
    assert_true(relay_succeeds());
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void leaving_a_cpu_does_not_bind_the_thread(void **state) {
    (void)state;
    cpu_set_t before, after;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    leave_cpu(sched_getcpu(), 1);
    assert_int_equal(sched_getaffinity(0, sizeof after, &after), 0);
    assert_true(CPU_EQUAL(&before, &after));
}

static void width_follows_the_work_and_the_cpus(void **state) {
    (void)state;
    breadth_options options = breadth_options_defaults();
    options.threads = UINT32_MAX;
    run run;
    assert_true(run_begin(&run, &options, NULL));
    assert_int_equal(team_width(&run, 199, 100), 1);
    assert_int_equal(team_width(&run, 299, 100), machine_cpus() > 1 ? 2 : 1);
    assert_int_equal(team_width(&run, UINT64_MAX, 100), machine_cpus());
}

static void shares_are_even_and_cover_the_work(void **state) {
    (void)state;
    static const uint64_t counts[] = {0, 1, 7, 1000, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (unsigned members = 1; members <= MOST_MEMBERS; members++) {
            assert_int_equal(team_share(counts[i], 0, members), 0);
            assert_int_equal(team_share(counts[i], members, members), counts[i]);
            for (unsigned m = 0; m < members; m++) {
                uint64_t share =
                    team_share(counts[i], m + 1, members) - team_share(counts[i], m, members);
                assert_in_range(share - counts[i] / members, 0, 1);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_start_only_when_tasks_need_them),
        cmocka_unit_test(no_member_passes_a_barrier_early),
        cmocka_unit_test(a_held_team_runs_tasks_of_any_width),
        cmocka_unit_test(sleepers_are_woken),
        cmocka_unit_test(a_team_makes_do_with_the_threads_it_is_granted),
        cmocka_unit_test(a_member_may_lead_a_team_of_its_own),
        cmocka_unit_test(both_sides_of_a_fork_have_teams),
        cmocka_unit_test(leaving_a_cpu_does_not_bind_the_thread),
        cmocka_unit_test(width_follows_the_work_and_the_cpus),
        cmocka_unit_test(shares_are_even_and_cover_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
