#include "strings/cases.h"
#include "strings/shard.h"
#include "strings/space.h"

#include <stdlib.h>

enum { THREADS = 64 };

/* Counts strings that differ only in the middle, as 64 owners would get them. */
static void expect_balance(const char *rules, const char *padding, size_t padding_length) {
    enum { FREE_LETTERS = 26 };
    breadth_space *space = rules_from(rules, 0);
    char *string =
        REPEATED({padding, padding_length}, {"a", FREE_LETTERS}, {padding, padding_length});
    const char *start = string;
    uint64_t owned[THREADS] = {0}, total = 30000;
    chance chance = {1};
    for (uint64_t i = 0; i < total; i++) {
        for (size_t place = 0; place < FREE_LETTERS; place++)
            string[padding_length + place] = (char)('a' + chance_below(&chance, 2));
        run run;
        assert_true(run_begin(&run, NULL, NULL));
        breadth_space_query query = query_for(&start, NULL, 0);
        graph *graph = rewriting_graph(&run, space, &query);
        const uint64_t *key = graph->ends[FORWARD].items;
        owned[shard_of(key_label(key)) * THREADS / SHARDS]++;
        graph->free(graph, &run);
    }
    for (size_t i = 0; i < THREADS; i++)
        assert_in_range(owned[i], total / THREADS * 3 / 4, total / THREADS * 5 / 4);
    free(string);
    breadth_space_free(space);
}

static void a_common_prefix_and_suffix_leave_shards_balanced(void **state) {
    (void)state;
    expect_balance("ab ba", "z", 50); /* short keys, without the padding */
    expect_balance("ab ba", "a", 15); /* short keys, with it */
    expect_balance("ab ba", "a", 50); /* long keys */
}

static void keys_with_one_digest_stay_distinct(void **state) {
    (void)state;
    run run;
    assert_true(run_begin(&run, NULL, NULL));
    const uint64_t key[] = {KEY_MORE | 1, 1}, header = record_header(key, 0);
    const uint64_t records[][4] = {{header, KEY_MORE | 1, 2},
                                   {header, KEY_MORE | 1, KEY_MORE | 1, 1},
                                   {header, KEY_MORE | 1, 1}};
    shard shard = {0};
    stock stock = {0};
    state_list fresh = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(records); i++) {
        assert_int_equal(shard_has(&shard, key), i >= COUNT_OF(records));
        assert_true(shard_add_long(&run, &shard, &stock, records[i % COUNT_OF(records)], &fresh));
    }
    assert_int_equal(fresh.long_count, COUNT_OF(records));
    shard_free(&shard);
    arena_free(&run, stock.arena);
    states_free(&run, &fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_common_prefix_and_suffix_leave_shards_balanced),
        cmocka_unit_test(keys_with_one_digest_stay_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
