/* Kills the process, or fails the disk, at each call in turn that changes the folder. */
#include "search/checkpoint/searches.h"

#include "search/checkpoint/disk.h"

#include <sys/wait.h>

typedef struct subject {
    breadth_space *space;
    breadth_space_query query;
    uint64_t answer;
    conditions how;
} subject;

/* From both ends and for a path, so that there is the most to save. */
static subject new_subject(bool spills) {
    static const char *const start = "aabb", *const goal = "bbaa";
    subject made = {rules_from("ab ba", 0),
                    query_for(&start, &goal, BREADTH_WANT_PATH),
                    0,
                    {.threads = spills, .spills = spills}};
    made.answer = right_answer(made.space, &made.query);
    return made;
}

/* Also checks that what the fault left lying is cleared away. Returns the levels that were kept. */
static uint64_t recover(const subject *subject) {
    disk_plan(DISK_SOUND, 0);
    const uint64_t level = finish(subject->space, &subject->query, subject->answer).resumed_at;
    assert_int_equal(count_saved("*") - count_saved("states-*.?"), level == NOT_RESUMED ? 1 : 3);
    assert_int_equal(count_saved("states-*.?"),
                     subject->how.spills && level != NOT_RESUMED && level >= 2 ? 2 : 0);
    assert_int_equal(count_spilled(), 0);
    remove_saved();
    return level == NOT_RESUMED ? 0 : level + 1;
}

static void kill_at_each_call(bool spills) {
    const subject subject = new_subject(spills);
    uint64_t kept = 0;
    for (int status = -1, call = 0; status != 0; call++) {
        const pid_t child = fork();
        if (child == 0) {
            disk_plan(DISK_KILL, (size_t)call);
            _exit((int)run_saving(subject.space, &subject.query, subject.how).status);
        }
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == KILLED));
        const uint64_t levels = recover(&subject);
        assert_in_range(levels, kept, kept + 1);
        kept = levels;
    }
    assert_int_equal(kept, 4);
    breadth_space_free(subject.space);
}

static void a_kill_at_any_call_loses_one_level_at_most(void **state) {
    (void)state;
    kill_at_each_call(false);
    kill_at_each_call(true);
}

static void fail_each_call(disk_fault fault, bool spills) {
    const subject subject = new_subject(spills);
    unsigned warned = 0;
    for (size_t call = 0, struck = true; struck; call++) {
        disk_plan(fault, call);
        const outcome outcome = run_saving(subject.space, &subject.query, subject.how);
        struck = disk_has_struck();
        const size_t commits = disk_commits() < 4 ? disk_commits() : 4; /* a save may be repeated */
        assert_int_equal(outcome.answer, subject.answer);
        assert_in_range(outcome.warnings, commits < 4, 1);
        warned += strstr(outcome.warning.message, "No space left") != NULL;
        assert_int_equal(count_saved("manifest.new"), 0);
        assert_in_range(recover(&subject), commits, fault == DISK_FULL ? commits : 4);
    }
    assert_true(warned > 20);
    breadth_space_free(subject.space);
}

static void a_full_disk_keeps_the_last_checkpoint_and_the_search(void **state) {
    (void)state;
    fail_each_call(DISK_FULL, false);
    fail_each_call(DISK_FULL, true);
}

static void saving_goes_on_after_a_passing_fault(void **state) {
    (void)state;
    fail_each_call(DISK_FAIL_ONCE, false);
    fail_each_call(DISK_FAIL_ONCE, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_kill_at_any_call_loses_one_level_at_most),
        scratch_test(a_full_disk_keeps_the_last_checkpoint_and_the_search),
        scratch_test(saving_goes_on_after_a_passing_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
