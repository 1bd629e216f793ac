/* The stored form: keys of every width, and checkpoints that an earlier build wrote. */
#include "search/checkpoint/searches.h"

#include "search/checkpoint/keys.h"

#include <breadth/puzzle.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>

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
        remove(name.text);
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
        remove(name.text);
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

static void copy_sample(const char *name) {
    char path[PATH_MAX], bytes[4096];
    snprintf(path, sizeof path, "%s/%s/*", SAMPLES, name);
    glob_t found;
    assert_int_equal(glob(path, 0, NULL, &found), 0);
    mkdir("saved", 0700);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        snprintf(path, sizeof path, "saved%s", strrchr(found.gl_pathv[i], '/'));
        FILE *from = fopen(found.gl_pathv[i], "rb"), *to = fopen(path, "wb");
        for (size_t got; (got = fread(bytes, 1, sizeof bytes, from));)
            assert_int_equal(fwrite(bytes, 1, got, to), got);
        assert_int_equal(fclose(from) | fclose(to), 0);
    }
    globfree(&found);
}

/* Each sample is of the query with a max_steps of 4, so it holds level 3. Frees the space. */
static void resume_sample(const char *name, breadth_space *space, const char *start,
                          const char *goal, unsigned want) {
    if (!start) start = breadth_puzzle_solved(space);
    breadth_space_query query = query_for(&start, goal ? &goal : NULL, want);
    query.max_steps = 7;
    copy_sample(name);
    assert_int_equal(finish(space, &query, right_answer(space, &query)).resumed_at, 3);
    remove_saved();
    breadth_space_free(space);
}

/* Users have such files. If this fails, a space's keys or the format have changed: keep reading the
 * old, and add samples of the new beside these. */
static void checkpoints_of_version_1_still_resume(void **state) {
    (void)state;
    const unsigned levels = BREADTH_WANT_LEVELS, path = BREADTH_WANT_PATH;
    resume_sample("version-1/rules", rules_from("ab ba a ac", 0), "aabb", NULL, levels);
    resume_sample("version-1/rules-both-ends", rules_from("ab ba", 0), "aabbb", "bbbaa", 0);
    resume_sample("version-1/long-strings", rules_from("ab ba c cd", 0),
                  "aabbdddddddddddddddddddddddddddddddddddddddc",
                  "bbaadddddddddddddddddddddddddddddddddddddddcdd", path);
    resume_sample("version-1/patterns", patterns_from("xI xIU Mx Mxx", "x", 0), "MI", NULL, levels);
    resume_sample("version-1/table", puzzle_from("pancake:5"), NULL, NULL, levels);
    resume_sample("version-1/twisted-table", puzzle_from("burnt:4"), NULL, NULL, levels);
    resume_sample("version-1/puzzle", puzzle_from("pancake:6"), NULL, "4,6,2,5,1,3", path);
    resume_sample("version-1/wide-puzzle", puzzle_from("sliding:5x5"), NULL, NULL, levels);
    resume_sample("version-1/custom", numbers_space("numbers", false), "00", NULL, levels);
}

static void checkpoints_of_version_2_still_resume(void **state) {
    (void)state;
    const unsigned levels = BREADTH_WANT_LEVELS;
    resume_sample("version-2/spilled-rules", rules_from("ab ba a ac", 0), "aabb", NULL, levels);
    resume_sample("version-2/spilled-path", rules_from("ab ba", 0), "aabbb", "bbbaa",
                  BREADTH_WANT_PATH);
    resume_sample("version-2/table", puzzle_from("burnt:4"), NULL, NULL, levels);
    resume_sample("version-2/spilled-table", puzzle_from("pancake:5"), NULL, NULL, levels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(keys_of_any_width_come_back),
        scratch_test(a_file_may_end_anywhere_in_a_block),
        scratch_test(checkpoints_of_version_1_still_resume),
        scratch_test(checkpoints_of_version_2_still_resume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
