/* The stored form: keys of every width, and checkpoints that an earlier build wrote. */
#include "search/checkpoint/searches.h"

#include "search/checkpoint/keys.h"

#include <fcntl.h>

/* A set of keys, in any order. */
typedef struct key_sum {
    size_t key_bits;
    uint64_t count, hashes;
} key_sum;

static bool add_keys(void *context, const uint64_t *keys, size_t count, size_t words) {
    key_sum *sum = context;
    for (size_t at = 0, size; at < words; at += size) {
        size = key_words(sum->key_bits, keys + at);
        sum->hashes += key_hash(keys + at, size);
    }
    sum->count += count;
    return true;
}

static size_t random_key(chance *chance, size_t key_bits, uint64_t *key) {
    const size_t words = key_bits ? words_for(key_bits) : 1 + chance_below(chance, 5) / 2;
    for (size_t i = 0; i < words; i++) {
        key[i] = chance_below(chance, 9) ? scramble(chance->state) : -chance_below(chance, 2);
        if (key_bits == KEY_VARIABLE) key[i] = key[i] >> 1 | (i + 1 < words ? KEY_MORE : 0);
    }
    if (key_bits % 64) key[words - 1] &= low_bits(key_bits % 64);
    return words;
}

static void keys_of_any_width_come_back(void **state) {
    (void)state;
    static const size_t widths[] = {KEY_VARIABLE, 1, 7, 63, 64, 65, 90, 128, 191};
    static stream stream;
    const file_name name = {"keys"};
    for (const size_t *bits = widths; bits < widths + COUNT_OF(widths); bits++) {
        run run;
        assert_true(run_begin(&run, NULL, NULL));
        key_writer writer = {.run = &run, .key_bits = *bits, .out = &stream};
        assert_true(key_writer_reserve(&writer));
        stream_create(&stream, AT_FDCWD, name, *bits);
        key_sum written = {.key_bits = *bits}, read = written;
        for (chance chance = {*bits}; written.count < 20000;) {
            uint64_t keys[8 * 3];
            const size_t count = chance_below(&chance, 8);
            size_t words = 0;
            for (size_t i = 0; i < count; i++) words += random_key(&chance, *bits, keys + words);
            add_keys(&written, keys, count, words);
            assert_true(keys_write(&writer, keys, count, words));
        }
        keys_end_group(&writer);
        assert_int_equal(stream_finish(&stream), 0);

        stream_open(&stream, AT_FDCWD, name, *bits);
        assert_true(keys_read_group(&run, &stream, *bits, &writer.waiting, add_keys, &read));
        stream_expect_end(&stream);
        assert_int_equal(stream.error, 0);
        assert_memory_equal(&read, &written, sizeof read);
        key_writer_free(&writer);
    }
}

static void a_file_may_end_anywhere_in_a_block(void **state) {
    (void)state;
    static stream stream;
    static uint8_t bytes[2 * BLOCK_BYTES];
    const file_name name = {"bytes"};
    for (size_t length = BLOCK_BYTES - 10; length < BLOCK_BYTES + 2; length++) {
        stream_create(&stream, AT_FDCWD, name, 0);
        stream_write(&stream, bytes, length);
        assert_int_equal(stream_finish(&stream), 0);
        for (size_t asked = length - 1; asked <= length + 1; asked++) {
            stream_open(&stream, AT_FDCWD, name, 0);
            stream_read(&stream, bytes, asked);
            stream_expect_end(&stream);
            assert_int_equal(stream.error, asked == length ? 0 : STREAM_DAMAGED);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(keys_of_any_width_come_back),
        scratch_test(a_file_may_end_anywhere_in_a_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
