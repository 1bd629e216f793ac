#include "search/perimeter/distances.h"

#include "core/team.h"

enum {
    BEING_WRITTEN = 0xff,
    SLOTS_A_CLAIM = 1 << 10,
    SUCCESSOR_WORDS = 1 << 10,
    WORK_A_THREAD = 1 << 12
};

static uint16_t tag_for(uint64_t hash, unsigned low_byte) {
    return (uint16_t)((hash & 0xff) << 8 | low_byte);
}

static bool holds(const distance_table *table, size_t slot, const uint64_t *key) {
    return key_compare(64 * table->words, table->keys + slot * table->words, key) == 0;
}

static size_t next_slot(const distance_table *table, size_t slot) {
    return slot + 1 < table->slots ? slot + 1 : 0;
}

/* Relaxed: the table was finished before this thread was given it. */
static uint16_t read_tag(const distance_table *table, size_t slot) {
    return atomic_load_explicit(&table->tags[slot], memory_order_relaxed);
}

unsigned distances_find(const distance_table *table, const uint64_t *key, uint64_t hash) {
    for (size_t slot = distances_home(table, hash);; slot = next_slot(table, slot)) {
        const uint16_t tag = read_tag(table, slot);
        if (!tag) return NOT_NEAR;
        if (tag >> 8 == (hash & 0xff) && holds(table, slot, key)) return (tag & 0xffU) - 1;
    }
}

/* True if the key is new. A thread takes a slot, writes the key, and then releases the tag; one
 * that must compare that key acquires the tag first. */
static bool insert(distance_table *table, const uint64_t *key, uint64_t hash, unsigned steps) {
    for (size_t slot = distances_home(table, hash);; slot = next_slot(table, slot)) {
        _Atomic uint16_t *at = &table->tags[slot];
        uint16_t tag = atomic_load_explicit(at, memory_order_acquire);
        if (!tag &&
            atomic_compare_exchange_strong_explicit(at, &tag, tag_for(hash, BEING_WRITTEN),
                                                    memory_order_acquire, memory_order_acquire)) {
            memcpy(table->keys + slot * table->words, key, table->words * sizeof *key);
            atomic_store_explicit(at, tag_for(hash, steps + 1), memory_order_release);
            return true;
        }
        if (tag >> 8 != (hash & 0xff)) continue;
        while ((tag & 0xff) == BEING_WRITTEN) tag = atomic_load_explicit(at, memory_order_acquire);
        if (holds(table, slot, key)) return false;
    }
}

static uint64_t slots_for(uint64_t keys) { return keys + keys / 4 + 1; }

static bool allocate(run *run, distance_table *table, uint64_t keys) {
    table->slots = slots_for(keys);
    table->tags = memory_zeroed(run, table->slots, sizeof *table->tags);
    table->keys = memory_alloc(run, table->slots, table->words * sizeof *table->keys);
    return table->tags && table->keys;
}

bool distances_begin(run *run, distance_table *table, const graph *graph) {
    const uint64_t *goal = graph->ends[BACKWARD].items; /* which is alone in its class */
    *table = (distance_table){.words = words_for(graph->key_bits), .count = 1, .outermost = 1};
    return allocate(run, table, 1) && insert(table, goal, key_hash(goal, table->words), 0);
}

void distances_free(run *run, distance_table *table) {
    memory_free(run, (void *)table->tags);
    memory_free(run, table->keys);
}

uint64_t distances_next_work(const distance_table *table, const graph *graph) {
    return table->outermost * graph->degree;
}

uint64_t distances_next_bytes(const distance_table *table, const graph *graph) {
    const uint64_t slots = slots_for(table->count + distances_next_work(table, graph));
    return slots > UINT32_MAX ? UINT64_MAX
                              : slots * (sizeof *table->tags + table->words * sizeof *table->keys);
}

typedef struct deepening_task {
    run *run;
    const graph *graph;
    const distance_table *old;
    distance_table *made;
    _Atomic uint64_t next_claim, added;
} deepening_task;

static void copy_keys(void *context, unsigned member, unsigned members) {
    const deepening_task *task = context;
    const distance_table *old = task->old;
    const size_t end = team_share(old->slots, member + 1, members);
    for (size_t slot = team_share(old->slots, member, members); slot < end; slot++) {
        const uint64_t *key = old->keys + slot * old->words;
        const uint16_t tag = read_tag(old, slot);
        if (tag) insert(task->made, key, key_hash(key, old->words), (tag & 0xffU) - 1);
        if ((slot + 1) % (64 * (size_t)SLOTS_A_CLAIM) == 0 && !team_poll(task->run, member)) return;
    }
}

static uint64_t insert_successors(distance_table *table, successors *out) {
    uint64_t added = 0;
    for (size_t at = 0; at < out->keys.count; at += table->words) {
        const size_t home = distances_home(table, key_hash(out->keys.items + at, table->words));
        __builtin_prefetch((const void *)&table->tags[home]);
        __builtin_prefetch(table->keys + home * table->words);
    }
    for (size_t at = 0; at < out->keys.count; at += table->words)
        added += insert(table, out->keys.items + at, key_hash(out->keys.items + at, table->words),
                        table->depth);
    successors_clear(out);
    return added;
}

/* Relaxed: the counters only deal out slots and add up, and the team's end publishes the sum. */
static void add_level(void *context, unsigned member, unsigned members) {
    (void)members;
    deepening_task *task = context;
    const distance_table *old = task->old;
    successors out = {task->run, member, .room = SIZE_MAX};
    uint64_t added = 0;
    while (team_poll(task->run, member)) {
        const uint64_t first =
            atomic_fetch_add_explicit(&task->next_claim, SLOTS_A_CLAIM, memory_order_relaxed);
        if (first >= old->slots) break;
        for (size_t slot = first; slot < least_of(first + SLOTS_A_CLAIM, old->slots); slot++) {
            if ((read_tag(old, slot) & 0xffU) != old->depth + 1) continue;
            slice one = {old->keys + slot * old->words, &(uint32_t){0}, 1, 0};
            if (!task->graph->expand(task->graph, BACKWARD, &one, &out)) break;
            if (out.keys.count >= SUCCESSOR_WORDS) added += insert_successors(task->made, &out);
        }
    }
    added += insert_successors(task->made, &out);
    atomic_fetch_add_explicit(&task->added, added, memory_order_relaxed);
    successors_free(&out);
}

bool distances_deepen(run *run, distance_table *table, const graph *graph) {
    const uint64_t work = distances_next_work(table, graph);
    distance_table made = {.words = table->words, .depth = table->depth + 1};
    deepening_task task = {run, graph, table, &made, 0, 0};
    if (allocate(run, &made, table->count + work)) {
        const unsigned width = team_width(run, work, WORK_A_THREAD);
        team_run(run, width, copy_keys, &task);
        team_run(run, width, add_level, &task);
    }
    made.outermost = atomic_load_explicit(&task.added, memory_order_relaxed); /* as above */
    made.count = table->count + made.outermost;
    distances_free(run, table);
    *table = made;
    return run_ok(run);
}
