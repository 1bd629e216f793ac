#include "cli/support/numbers.h"
#include "support/testing.h"

static void a_list_gives_its_ranges_in_order(void **state) {
    (void)state;
    enum { RANGES = 40 };
    number_list list = {0};
    uint64_t plain[RANGES * RANGES], count = 0;
    for (uint64_t range = 0; range < RANGES; range++) {
        const uint64_t first = range * 37 % 11, last = first + range * 5 % 7;
        assert_true(number_list_add(&list, first, last));
        for (uint64_t number = first; number <= last; number++) plain[count++] = number;
        assert_int_equal(list.count, count);
        for (uint64_t i = 0; i < count; i++) assert_int_equal(number_list_at(&list, i), plain[i]);
    }
    number_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_list_gives_its_ranges_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
