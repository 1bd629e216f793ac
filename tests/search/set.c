/* The sharded set, in memory and on disk, against a plain queue, on random graphs with keys of
 * every shape. */
#include "search/store/set/set.h"
#include "core/team.h"
#include "search/key_set.h"
#include "search/store/disk/disk.h"
#include "search/store/set/shard.h"
#include "support/testing.h"

enum {
    MOST_NODES = 1500,
    MOST_STEPS = 4,
    MOST_KEY_WORDS = 6,
    UNREACHED = MOST_NODES,
    NO_NODE = MOST_NODES
};

typedef struct random_graph {
    graph graph;
    size_t nodes, steps; /* out of each node */
    uint32_t next[MOST_NODES][MOST_STEPS];
    uint32_t distance[MOST_NODES];
    key_set keys; /* numbered as the nodes are */
} random_graph;

static uint64_t random_bits(chance *chance, size_t bits) {
    const uint64_t word = chance_below(chance, UINT32_MAX) << 32 | chance_below(chance, UINT32_MAX);
    return bits < 64 ? word & low_bits((unsigned)bits) : word;
}

/* Keys differ from the one before in a single word, so that no word may be ignored. */
static void make_keys(run *run, random_graph *made, chance *chance) {
    const size_t key_bits = made->keys.key_bits = made->graph.key_bits;
    const size_t most_words =
        key_bits ? words_for(key_bits) : 1 + chance_below(chance, MOST_KEY_WORDS);
    uint64_t words[MOST_KEY_WORDS] = {0}, key[MOST_KEY_WORDS];
    while (key_set_count(&made->keys) < made->nodes) {
        const size_t changed = chance_below(chance, most_words),
                     bits = 1 + chance_below(chance, 63);
        words[changed] = random_bits(chance, key_bits ? key_bits - 64 * changed : bits);
        memcpy(key, words, sizeof key);
        for (size_t i = 0, more = key_bits ? 0 : chance_below(chance, most_words); i < more; i++)
            key[i] |= KEY_MORE;
        assert_true(key_set_add(run, &made->keys, key));
    }
}

static uint32_t hint_of(const graph *graph, size_t node) {
    return (uint32_t)(scramble(node) >> node % 64 & low_bits(graph->hint_bits));
}

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    (void)way;
    const random_graph *self = (const random_graph *)graph;
    for (; states->count && !successors_full(out); states->count--, states->hints++) {
        const size_t node = key_set_find(&self->keys, states->keys);
        if (node == KEY_ABSENT || (*states->hints && *states->hints != hint_of(graph, node)))
            return run_fail(out->run, BREADTH_WRONG_ANSWER, "a key or its hint has changed");
        states->keys += key_words(graph->key_bits, states->keys);
        for (size_t i = 0; i < self->steps; i++) {
            if (self->next[node][i] == NO_NODE) continue;
            const uint64_t *key = key_set_key(&self->keys, self->next[node][i]);
            if (!successors_add(out, key, key_words(graph->key_bits, key),
                                hint_of(graph, self->next[node][i])))
                return false;
        }
    }
    return true;
}

/* In a symmetric graph, each kind of step pairs off nodes that are near in number. */
static void make_steps(random_graph *made, chance *chance) {
    const size_t nodes = made->nodes,
                 reach = 1 + chance_below(chance, chance_below(chance, 2) ? nodes : 40);
    for (size_t step = 0; step < made->steps; step++) {
        for (uint32_t node = 0; node < nodes; node++) made->next[node][step] = node;
        for (uint32_t node = 0; node < nodes; node++) {
            const uint32_t other = (uint32_t)((node + 1 + chance_below(chance, reach)) % nodes);
            if (made->graph.symmetric) {
                if (made->next[node][step] != node || made->next[other][step] != other) continue;
                made->next[other][step] = node;
            }
            made->next[node][step] = other;
        }
    }
}

/* From node 0. */
static void search_plainly(random_graph *made) {
    uint32_t queue[MOST_NODES] = {0};
    for (size_t node = 0; node < made->nodes; node++) made->distance[node] = node ? UNREACHED : 0;
    for (size_t head = 0, tail = 1; head < tail; head++)
        for (size_t step = 0; step < made->steps; step++) {
            const uint32_t next = made->next[queue[head]][step];
            if (made->distance[next] != UNREACHED) continue;
            made->distance[next] = made->distance[queue[head]] + 1;
            queue[tail++] = next;
        }
}

/* Distances stay as they are. */
static void keep_steps_that_lead_on(random_graph *made) {
    for (size_t node = 0; node < made->nodes; node++)
        for (size_t step = 0; step < made->steps; step++)
            if (made->distance[made->next[node][step]] != made->distance[node] + 1)
                made->next[node][step] = NO_NODE;
}

static void make_graph(random_graph *made, chance *chance) {
    static const size_t KEY_BITS[] = {KEY_VARIABLE, KEY_VARIABLE, KEY_VARIABLE, 11,  32,  33,
                                      58,           64,           65,           100, 128, 129,
                                      190,          192,          193,          384};
    static const unsigned HINT_BITS[] = {0, 3, 6, 32};
    run run;
    assert_true(run_begin(&run, NULL, NULL));
    *made = (random_graph){.graph.expand = expand};
    made->graph.key_bits = KEY_BITS[chance_below(chance, COUNT_OF(KEY_BITS))];
    made->graph.hint_bits = HINT_BITS[chance_below(chance, COUNT_OF(HINT_BITS))];
    made->graph.symmetric = chance_below(chance, 2);
    made->nodes = 1 + chance_below(chance, MOST_NODES);
    made->steps = 2 + chance_below(chance, MOST_STEPS - 1);
    make_keys(&run, made, chance);
    make_steps(made, chance);
    search_plainly(made);
    made->graph.graded = !made->graph.symmetric && chance_below(chance, 2);
    if (made->graph.graded) keep_steps_that_lead_on(made);
}

static uint64_t nodes_at(const random_graph *graph, size_t nearest, size_t farthest) {
    uint64_t count = 0;
    for (size_t node = 0; node < graph->nodes; node++)
        count += graph->distance[node] >= nearest && graph->distance[node] <= farthest;
    return count;
}

/* One exploration, which may be cut short. */
typedef struct trial {
    run run;
    random_graph graph;
    level_loop loop;
    store *store;
    bool on_disk;
    size_t max_steps, depth;
    uint64_t polls_left;
    uint64_t counts[MOST_NODES + 1];
    bool more;
    bool read[MOST_NODES];
} trial;

static bool cancel_in_time(const breadth_progress *progress, void *context) {
    (void)progress;
    return --((trial *)context)->polls_left > 0;
}

static void explore(void *context) {
    trial *trial = context;
    store *store = trial->store;
    for (tally level; trial->depth < trial->max_steps;
         trial->counts[++trial->depth] = level.states) {
        const level_use use = trial->depth + 1 == trial->max_steps ? LEVEL_COUNTED : LEVEL_EXPANDED;
        if (!store->kind->advance(store, FORWARD, store->kind->width(store, FORWARD), use,
                                  &level) ||
            !level.states)
            return;
    }
    trial->more = store->kind->has_more(store, store->kind->width(store, FORWARD));
}

static void run_trial(trial *trial, const breadth_options *options, bool recoverable) {
    const uint64_t *start = key_set_key(&trial->graph.keys, 0);
    list met = {0};
    tally level;
    assert_true(run_begin(&trial->run, options, NULL));
    trial->loop = (level_loop){.run = &trial->run, .exploring = true};
    const store_plan plan = {&trial->loop, &trial->graph.graph, .met = &met,
                             .recoverable = recoverable};
    spill *spill = trial->on_disk ? spill_open(&trial->run, ".") : NULL;
    store *store = trial->store = spill ? disk_open(&plan, spill) : set_open(&plan);
    assert_non_null(store);
    assert_true(store->kind->put(store, FORWARD, STATES_FRONTIER, start,
                                 key_words(trial->graph.graph.key_bits, start)));
    assert_true(store->kind->close_level(store, FORWARD, &level));
    trial->counts[0] = level.states;
    team_hold(&trial->run, explore, trial);
    spill_close(&trial->run, spill);
    for (size_t depth = 0; depth <= trial->depth; depth++)
        assert_int_equal(trial->counts[depth], nodes_at(&trial->graph, depth, depth));
}

static void end_trial(trial *trial) {
    trial->store->kind->free(trial->store);
    assert_int_equal(atomic_load(&trial->run.memory_held), 0);
    key_set_free(NULL, &trial->graph.keys);
}

static void levels_are_those_of_a_queue(void **state) {
    (void)state;
    static trial trial;
    for (uint64_t seed = 0; seed < soaked(200); seed++) {
        chance chance = {seed};
        memset(&trial, 0, sizeof trial);
        make_graph(&trial.graph, &chance);
        trial.on_disk = seed % 5 == 0;
        size_t depth = 0;
        while (nodes_at(&trial.graph, depth + 1, depth + 1)) depth++;
        /* Near the end, few states of a level have a new successor, or none. */
        trial.max_steps = depth - least_of(depth, chance_below(&chance, 4));
        breadth_options options = stressed(seed % 8 ? 1 : 2 + (unsigned)(seed / 8 % 3));
        options.stress = seed % 4 != 1;
        run_trial(&trial, &options, false);
        assert_int_equal(run_status(&trial.run), BREADTH_OK);
        assert_int_equal(trial.depth, trial.max_steps);
        assert_int_equal(trial.more, trial.max_steps < depth);
        end_trial(&trial);
    }
}

static bool note_read(void *context, const uint64_t *keys, size_t count, size_t words) {
    trial *trial = context;
    const uint64_t *end = keys + words;
    for (; count; count--, keys += key_words(trial->graph.graph.key_bits, keys)) {
        const size_t node = key_set_find(&trial->graph.keys, keys);
        assert_true(node != KEY_ABSENT && !trial->read[node]);
        trial->read[node] = true;
    }
    assert_ptr_equal(keys, end);
    return true;
}

static void expect_read(trial *trial, state_kind kind) {
    memset(trial->read, 0, sizeof trial->read);
    assert_true(trial->store->kind->read(trial->store, FORWARD, kind, note_read, trial));
    for (size_t node = 0; node < trial->graph.nodes; node++) {
        const size_t distance = trial->graph.distance[node];
        if (kind == STATES_FRONTIER || trial->graph.graph.graded)
            assert_int_equal(trial->read[node], distance == trial->depth);
        else if (!trial->graph.graph.symmetric || distance + 1 >= trial->depth)
            assert_int_equal(trial->read[node], distance <= trial->depth);
    }
}

static void a_failed_level_leaves_the_last_one_whole(void **state) {
    (void)state;
    static trial trial;
    uint64_t stops[BREADTH_CANCELLED + 1] = {0};
    for (uint64_t seed = 0; seed < soaked(200); seed++) {
        chance chance = {seed};
        memset(&trial, 0, sizeof trial);
        make_graph(&trial.graph, &chance);
        trial.max_steps = MOST_NODES;
        breadth_options options = stressed(seed % 16 < 2 ? 2 : 1);
        options.context = &trial;
        trial.polls_left = 10 + chance_below(&chance, 600);
        if (seed % 2)
            options.on_progress = cancel_in_time;
        else
            options.max_memory = 16000 + chance_below(&chance, 40000);
        run_trial(&trial, &options, true);
        stops[run_status(&trial.run)]++;
        if (!run_ok(&trial.run)) {
            expect_read(&trial, STATES_SEEN);
            expect_read(&trial, STATES_FRONTIER);
        }
        end_trial(&trial);
    }
    assert_true(stops[BREADTH_CANCELLED] > 30 && stops[BREADTH_OUT_OF_MEMORY] > 30);
}

/* No split can part these, so their leaf must grow. */
static void records_with_one_address_stay_distinct(void **state) {
    (void)state;
    enum { COUNT = 200 };
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++) {
        run run;
        assert_true(run_begin(&run, NULL, NULL));
        uint64_t keys[COUNT][4] = {0}, records[COUNT * MOST_RECORD_WORDS] = {0};
        const size_t words = record_words(kind);
        for (uint64_t i = 0; i < COUNT; i++) {
            keys[i][3] = i;
            records[i * words + words - 1] = kind == LONG_KEY ? (uintptr_t)keys[i] : i << 40;
            records[i * words] |= 0x12345678;
        }
        shard_set set = {{256, 0, UINT64_MAX}, kind, 4, 448, NULL};
        shard_cursor cursor = {0};
        arenas arenas = {0};
        list fresh = {0};
        assert_true(shards_open(&run, &set) && shard_seek(&run, &cursor, &set, 0, 0, COUNT));
        for (size_t count = COUNT / 2; count <= COUNT; count += COUNT / 2) {
            assert_true(shard_add(&run, &cursor, &arenas, records, count, &fresh));
            assert_int_equal(fresh.count, count * words);
            list found = {0};
            assert_true(shard_select(&run, &cursor, records, COUNT, &found));
            assert_int_equal(found.count, count * words);
            memory_free(&run, found.items);
        }
        shards_empty(&run, &set, 0, 16);
        memory_free(&run, set.shards);
        arenas_free(&run, &arenas);
        memory_free(&run, fresh.items);
        memory_free(&run, cursor.leaves);
    }
}

/* Counters and keys with a long common prefix or suffix must spread over shards and buckets. */
static void regular_keys_have_even_addresses(void **state) {
    (void)state;
    enum { KEYS = 1 << 14, BINS = 64 };
    const record_format format = {192, 0, UINT64_MAX};
    for (size_t word = 0; word < MOST_RECORD_WORDS; word++)
        for (unsigned shift = 0; shift <= 50; shift += 5) {
            uint64_t low[BINS] = {0}, high[BINS] = {0};
            for (uint64_t i = 0; i < KEYS; i++) {
                uint64_t key[MOST_RECORD_WORDS] = {0}, record[MOST_RECORD_WORDS];
                key[word] = i << shift;
                record_pack(&format, THREE_WORDS, key, MOST_RECORD_WORDS, 0, record);
                low[record_address(record) % BINS]++;
                high[(uint64_t)record_address(record) * BINS >> 32]++;
            }
            for (size_t bin = 0; bin < BINS; bin++) {
                assert_in_range(low[bin], KEYS / BINS * 2 / 3, KEYS / BINS * 4 / 3);
                assert_in_range(high[bin], KEYS / BINS * 2 / 3, KEYS / BINS * 4 / 3);
            }
        }
}

enum { TORUS_BITS = 10 };

static bool expand_torus(const graph *graph, direction way, slice *states, successors *out) {
    (void)graph, (void)way;
    for (const uint64_t mask = low_bits(TORUS_BITS); states->count; states->count--, states->keys++)
        for (unsigned i = 0; i < 4; i++) {
            const unsigned shift = i / 2 * TORUS_BITS;
            const uint64_t moved = ((*states->keys >> shift) + (i % 2 ? 1 : mask)) & mask;
            const uint64_t key = (*states->keys & ~(mask << shift)) | moved << shift;
            if (!successors_add(out, &key, 1, 0)) return false;
        }
    return true;
}

static void a_symmetric_graph_needs_less_than_a_byte_a_state(void **state) {
    (void)state;
    breadth_options options = breadth_options_defaults();
    options.threads = 1;
    options.max_memory = 1 << 2 * TORUS_BITS;
    run run;
    assert_true(run_begin(&run, &options, NULL));
    const graph torus = {
        .key_bits = 2 * (size_t)TORUS_BITS, .symmetric = true, .expand = expand_torus};
    level_loop loop = {.run = &run, .exploring = true};
    list met = {0};
    store *store = set_open(&(store_plan){&loop, &torus, .met = &met});
    tally level = {0};
    assert_true(store && store->kind->put(store, FORWARD, STATES_FRONTIER, &(uint64_t){0}, 1) &&
                store->kind->close_level(store, FORWARD, &level));
    uint64_t states = 0;
    while (level.states) {
        states += level.states;
        assert_true(store->kind->advance(store, FORWARD, 1, LEVEL_EXPANDED, &level));
    }
    assert_int_equal(states, 1 << 2 * TORUS_BITS);
    store->kind->free(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_those_of_a_queue),
        cmocka_unit_test(a_failed_level_leaves_the_last_one_whole),
        cmocka_unit_test(records_with_one_address_stay_distinct),
        cmocka_unit_test(regular_keys_have_even_addresses),
        cmocka_unit_test(a_symmetric_graph_needs_less_than_a_byte_a_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
