#include "cli/support/text.h"
#include "support/testing.h"

static void numbers_are_decimal_at_every_length(void **state) {
    (void)state;
    text made = {0}, right = {0};
    for (uint64_t power = 1, digits = 1; digits <= 20; digits++, power *= 10) {
        text_add_number(&made, power - 1);
        text_add_number(&made, power);
        text_format(&right, "%ju%ju", (uintmax_t)power - 1, (uintmax_t)power);
    }
    text_add_number(&made, UINT64_MAX);
    text_add(&right, "18446744073709551615");
    assert_string_equal(text_string(&made), text_string(&right));
    text_free(&made);
    text_free(&right);
}

static void any_bytes_give_valid_json(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "\"\""},
        {"a\"b\\c\n\x01\x7f", "\"a\\\"b\\\\c\\u000a\\u0001\x7f\""},
        {"사과", "\"사과\""},
        {"caf\xE9", "\"caf\xEF\xBF\xBD\""},
        {"\xC0\x80", "\"\xEF\xBF\xBD\xEF\xBF\xBD\""},
        {"\xED\xA0\x80", "\"\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xBD\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text json = {0};
        text_add_json(&json, cases[i][0]);
        assert_string_equal(text_string(&json), cases[i][1]);
        text_free(&json);
    }
}

static void amounts_are_short(void **state) {
    (void)state;
    text words = {0};
    text_add_amount(&words, 999.7);
    text_add(&words, ", ");
    text_add_amount(&words, 12345678);
    text_add(&words, ", ");
    text_add_size(&words, UINT64_C(3) << 29);
    assert_string_equal(text_string(&words), "1 k, 12.3 M, 1.5 GiB");
    text_free(&words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_decimal_at_every_length),
        cmocka_unit_test(any_bytes_give_valid_json),
        cmocka_unit_test(amounts_are_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
