/* The packing loops against their definitions. Built once with SSE2 and once without. */
#include "io/bits.h"
#include "support/testing.h"

enum { MOST = 200 };

static void digits_pack_and_unpack(void **state) {
    (void)state;
    chance chance = {4};
    for (size_t count = 1; count <= MOST; count++) {
        char text[MOST];
        uint8_t back[MOST + 8];
        uint64_t words[4];
        for (size_t i = 0; i < count; i++) text[i] = (char)('0' + chance_below(&chance, 2));
        assert_true(pack_digits(text, count, words));
        for (size_t i = 0; i < 64 * words_for(count); i++)
            assert_int_equal(bit_at(words, i), i < count && text[i] == '1');
        unpack_bits(words, count, '0', '1', back);
        assert_memory_equal(back, text, count);
    }
}

static void any_other_byte_anywhere_is_noticed(void **state) {
    (void)state;
    char text[MOST];
    uint64_t words[4];
    for (size_t at = 0; at < MOST; at++)
        for (int byte = 0; byte < 256; byte++) {
            memset(text, '1', MOST);
            text[at] = (char)byte;
            assert_int_equal(pack_digits(text, MOST, words), byte == '0' || byte == '1');
        }
}

static void bytes_are_compared_as_unsigned(void **state) {
    (void)state;
    chance chance = {5};
    for (unsigned least = 0; least < 256; least++) {
        uint8_t bytes[MOST];
        uint64_t words[4];
        size_t count = 1 + chance_below(&chance, MOST);
        for (size_t i = 0; i < MOST; i++) bytes[i] = (uint8_t)chance_below(&chance, 256);
        pack_at_least(bytes, count, (uint8_t)least, words);
        for (size_t i = 0; i < 64 * words_for(count); i++)
            assert_int_equal(bit_at(words, i), i < count && bytes[i] >= least);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_pack_and_unpack),
        cmocka_unit_test(any_other_byte_anywhere_is_noticed),
        cmocka_unit_test(bytes_are_compared_as_unsigned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
