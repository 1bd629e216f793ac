#include "core/memory.h"
#include "core/team.h"
#include "support/testing.h"

enum { MIB = 1 << 20 };

/* On both sides of where blocks are mapped, and of where they are remapped. */
static const size_t SIZES[] = {0, 1, 1000, 262000, 262144, MIB, 2 * MIB, 3 * MIB, 9 * MIB};

static void begin_with_limit(run *run, uint64_t limit, breadth_error *error) {
    breadth_options options = stressed(8);
    options.max_memory = limit;
    assert_true(run_begin(run, &options, error));
}

static bool holds_only(const uint8_t *bytes, size_t count, uint8_t value) {
    return count == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, count - 1) == 0);
}

static void blocks_are_aligned_zeroed_and_counted(void **state) {
    (void)state;
    run run;
    begin_with_limit(&run, 64 * MIB, NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        const size_t size = SIZES[i / 2]; /* twice, so that the second may reuse dirty memory */
        uint8_t *block = memory_zeroed(&run, size, 1);
        assert_int_equal((uintptr_t)block % CACHE_LINE, 0);
        assert_true(holds_only(block, size, 0));
        memset(block, 0xff, size);
        assert_in_range(memory_size(block), size, size + size / 4 + 2 * CACHE_LINE);
        assert_int_equal(memory_room(&run), 64 * MIB - memory_size(block));
        assert_int_equal(run.memory_peak, memory_size(block));
        memory_free(&run, block);
        assert_int_equal(run.memory_held, 0);
    }
}

static void resizing_keeps_the_contents(void **state) {
    (void)state;
    run run;
    begin_with_limit(&run, 0, NULL);
    for (size_t i = 0; i < COUNT_OF(SIZES) * COUNT_OF(SIZES); i++) {
        const size_t from = SIZES[i / COUNT_OF(SIZES)], to = SIZES[i % COUNT_OF(SIZES)];
        uint8_t *block = memset(memory_resize(&run, NULL, from, 1), (int)i, from);
        block = memory_resize(&run, block, to, 1);
        assert_true(holds_only(block, from < to ? from : to, (uint8_t)i));
        memset(block, 0, to);
        assert_int_equal(run.memory_held, memory_size(block));
        memory_free(&run, block);
    }
}

static void an_array_grows_to_near_the_limit_and_survives_it(void **state) {
    (void)state;
    run run;
    breadth_error error;
    begin_with_limit(&run, 24 * MIB, &error);
    uint64_t *items = NULL;
    size_t count = 0, capacity = 0;
    for (; memory_reserve(&run, &items, &capacity, count + 512, sizeof *items); count += 512)
        items[count] = count;
    assert_int_equal(run_status(&run), BREADTH_OUT_OF_MEMORY);
    assert_non_null(strstr(error.message, "24.0 MiB"));
    assert_in_range(count * sizeof *items, 12 * MIB, 24 * MIB);
    assert_in_range(run.memory_peak, 0, 24 * MIB);
    for (size_t i = 0; i < count; i += 512) assert_int_equal(items[i], i);
    memory_free(&run, items);
    assert_int_equal(run.memory_held, 0);
}

static void sizes_that_overflow_are_refused(void **state) {
    (void)state;
    static const uint64_t limits[] = {0, MIB, BREADTH_NO_LIMIT};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        run run;
        begin_with_limit(&run, limits[i], NULL);
        assert_null(memory_alloc(&run, SIZE_MAX / 8 + 2, 8));
        assert_null(memory_zeroed(&run, SIZE_MAX, 1));
        assert_int_equal(run_status(&run), BREADTH_OUT_OF_MEMORY);
        assert_int_equal(run.memory_held, 0);
    }
}

static void charge_until_refused(void *context, unsigned member, unsigned members) {
    (void)member, (void)members;
    bool granted = true;
    while (granted) granted = memory_charge(context, 100);
}

static void threads_share_one_budget(void **state) {
    (void)state;
    run run;
    begin_with_limit(&run, 4 * MIB, NULL);
    team_run(&run, 8, charge_until_refused, &run);
    assert_int_equal(run.memory_held % 100, 0);
    assert_in_range(run.memory_peak, 4 * MIB - 8 * 100, 4 * MIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_aligned_zeroed_and_counted),
        cmocka_unit_test(resizing_keeps_the_contents),
        cmocka_unit_test(an_array_grows_to_near_the_limit_and_survives_it),
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(threads_share_one_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
