/* A checkpoint that cannot be used is refused by name, and left as it is. */
#include "search/checkpoint/searches.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

static const char *const START = "aaabbb";
static const char MANIFEST[] = "saved/manifest", PART[] = "saved/states-10-0";

static void expect_refusal(const breadth_space *space, const breadth_space_query *query,
                           const char *cause) {
    const uint64_t before = hash_saved();
    const outcome outcome = run_saving(space, query, (conditions){0});
    if (outcome.status != BREADTH_INVALID || !strstr(outcome.error.message, cause))
        fail_msg("status %d for \"%s\": %s", outcome.status, cause, outcome.error.message);
    assert_memory_equal(outcome.error.message, "saved", strlen("saved"));
    assert_int_equal(outcome.levels_reported, 0);
    assert_int_equal(hash_saved(), before);
}

static breadth_space *save_every_level(const breadth_space_query *query) {
    breadth_space *space = rules_from("ab ba", 0);
    assert_int_equal(run_saving(space, query, (conditions){0}).status, BREADTH_OK);
    return space;
}

static void another_search_is_refused(void **state) {
    (void)state;
    const breadth_space_query saved = query_for(&START, NULL, 0);
    breadth_space *space = save_every_level(&saved);
    write_text("saved/manifest.new", "breadth check"); /* not for another search to clear away */
    breadth_space *others[2] = {rules_from("ba ab", 0),
                                rules_from("ab ba", BREADTH_RULES_BOTH_WAYS)};
    for (size_t i = 0; i < 2; i++) {
        expect_refusal(others[i], &saved, "other rules");
        breadth_space_free(others[i]);
    }
    breadth_space_query query = query_for(STRINGS("aabbb"), NULL, 0);
    expect_refusal(space, &query, "another start");
    query = query_for(&START, STRINGS("bbbaaa"), 0);
    expect_refusal(space, &query, "goal");
    query = query_for(&START, NULL, BREADTH_WANT_LEVELS);
    expect_refusal(space, &query, "did not count each level");
    query = query_for(&START, NULL, BREADTH_WANT_DISTANCES);
    expect_refusal(space, &query, "kept no paths or distances");
    query = saved;
    query.max_length = 6;
    expect_refusal(space, &query, "max_length");
    query = saved;
    query.max_steps = 9;
    expect_refusal(space, &query, "at level 9, so max_steps");
    breadth_space_free(space);
}

static void a_callers_space_is_known_by_its_name(void **state) {
    (void)state;
    const breadth_space_query query = query_for(STRINGS("00"), NULL, 0);
    breadth_space *first = numbers_space("first", false), *second = numbers_space("second", false);
    assert_int_equal(run_saving(first, &query, (conditions){0}).status, BREADTH_OK);
    expect_refusal(second, &query, "another search");
    breadth_space_free(first);
    breadth_space_free(second);
}

static void change_byte(const char *path, off_t at, unsigned char difference) {
    const int file = open(path, O_RDWR);
    unsigned char byte = 0;
    assert_true(pread(file, &byte, 1, at) >= 0);
    byte ^= difference;
    assert_int_equal(pwrite(file, &byte, 1, at), 1);
    close(file);
}

static off_t size_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

static void any_changed_byte_or_length_is_refused(void **state) {
    (void)state;
    const breadth_space_query query = query_for(&START, NULL, BREADTH_WANT_LEVELS);
    for (const char *const *path = STRINGS(MANIFEST, PART, NULL); *path; path++) {
        breadth_space *space = save_every_level(&query);
        const off_t size = size_of(*path);
        for (off_t at = 0; at < size; at++) {
            change_byte(*path, at, (unsigned char)(1 << at % 8));
            expect_refusal(space, &query, *path == MANIFEST && at == 19 ? "version" : "damaged");
            change_byte(*path, at, (unsigned char)(1 << at % 8));
        }
        assert_int_equal(finish(space, &query, right_answer(space, &query)).resumed_at, 9);
        for (off_t length = size + 1; length >= 0; length--) {
            assert_int_equal(truncate(*path, length), 0);
            if (length != size) expect_refusal(space, &query, "damaged");
        }
        remove_saved();
        breadth_space_free(space);
    }
}

static void a_missing_or_borrowed_part_is_refused(void **state) {
    (void)state;
    breadth_space_query query = query_for(&START, NULL, 0);
    query.max_steps = 9;
    breadth_space *space = save_every_level(&query);
    assert_int_equal(link("saved/states-9-0", "older"), 0);
    query.max_steps = BREADTH_NO_LIMIT;
    assert_int_equal(run_saving(space, &query, (conditions){0}).resumed_at, 8);
    assert_int_equal(unlink(PART), 0);
    expect_refusal(space, &query, "states-10-0: cannot read the checkpoint");
    assert_int_equal(rename("older", PART), 0);
    expect_refusal(space, &query, "states-10-0: the checkpoint is damaged");
    breadth_space_free(space);
}

static void a_later_version_is_refused(void **state) {
    (void)state;
    const breadth_space_query query = query_for(&START, NULL, 0);
    breadth_space *space = save_every_level(&query);
    write_text(MANIFEST, "breadth checkpoint\n\3 and then who knows what");
    expect_refusal(space, &query, "version 3, from a later release");
    write_text(MANIFEST, "a list of cargo\n");
    expect_refusal(space, &query, "not a checkpoint");
    breadth_space_free(space);
}

static void other_files_in_the_folder_are_left_alone(void **state) {
    (void)state;
    const char *const *names = STRINGS("saved/notes", "saved/states-1-0.bak", "saved/states-01-0",
                                       "saved/states-", "saved/states-1", NULL);
    for (const char *const *name = names; *name; name++) write_text(*name, "mine");
    const breadth_space_query query = query_for(&START, NULL, 0);
    breadth_space_free(save_every_level(&query));
    for (const char *const *name = names; *name; name++) assert_int_equal(size_of(*name), 4);
}

static void a_folder_serves_one_search_at_a_time(void **state) {
    (void)state;
    const breadth_space_query query = query_for(&START, NULL, 0);
    breadth_space *space = save_every_level(&query);
    const int lock = open("saved/lock", O_RDWR);
    assert_int_equal(flock(lock, LOCK_SH | LOCK_NB), 0);
    const outcome outcome = run_saving(space, &query, (conditions){0});
    assert_int_equal(outcome.status, BREADTH_IO_FAILED);
    assert_string_equal(outcome.error.message, "saved: another search is using this checkpoint");
    close(lock);
    assert_int_equal(finish(space, &query, right_answer(space, &query)).resumed_at, 9);
    breadth_space_free(space);
}

static void bad_settings_fail_before_the_search(void **state) {
    (void)state;
    breadth_space *space = rules_from("ab ba", 0);
    const breadth_space_query query = query_for(&START, NULL, BREADTH_WANT_LEVELS);
    assert_int_equal(run_saving(space, &query, (conditions){.seconds = -1}).status,
                     BREADTH_INVALID);
    write_text("saved", "a file");
    const outcome outcome = run_saving(space, &query, (conditions){0});
    assert_int_equal(outcome.status, BREADTH_IO_FAILED);
    assert_non_null(strstr(outcome.error.message, "saved: cannot keep a checkpoint there"));
    assert_int_equal(outcome.levels_reported, 0);
    breadth_space_free(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(another_search_is_refused),
        scratch_test(a_callers_space_is_known_by_its_name),
        scratch_test(any_changed_byte_or_length_is_refused),
        scratch_test(a_missing_or_borrowed_part_is_refused),
        scratch_test(a_later_version_is_refused),
        scratch_test(other_files_in_the_folder_are_left_alone),
        scratch_test(a_folder_serves_one_search_at_a_time),
        scratch_test(bad_settings_fail_before_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
