#include "strings/shard.h"

#include <Judy.h>

_Static_assert(sizeof(Word_t) == sizeof(uint64_t), "Judy must take 64-bit keys");

enum {
    /* Judy does not survive a failed insert, so a group of them is paid for in advance. */
    GROUP = 256,
    BYTES_A_KEY = 64,
    BYTES_A_GROUP = 8 << 10,
    LEAST_ARENA_WORDS = 240,
    MOST_ARENA_WORDS = (4 << 20) / 8 - 16
};

static Word_t stored(uint64_t label) {
    return label >> (NEIGHBOURLY_BITS + SHARD_BITS) << NEIGHBOURLY_BITS |
           (label & low_bits(NEIGHBOURLY_BITS));
}

static bool prepay(run *run, stock *stock, size_t keys) {
    int64_t needed = (int64_t)(keys * BYTES_A_KEY + BYTES_A_GROUP);
    if (stock->credit >= needed) return true;
    int64_t bytes = 2 * needed - stock->credit;
    if (!memory_charge(run, (uint64_t)bytes)) return false;
    stock->credit += bytes;
    stock->charged += (uint64_t)bytes;
    return true;
}

/* Judy's own count omits malloc's headers, and the holes that its growing leaves leave behind. */
static void settle(stock *stock, Word_t bytes_before, Word_t bytes_after) {
    stock->credit -= (int64_t)(bytes_after * 3 / 2) - (int64_t)(bytes_before * 3 / 2);
}

static bool refused(run *run) {
    return run_fail(run, BREADTH_OUT_OF_MEMORY, "ran out of memory: the system refused more");
}

bool shard_add_shorts(run *run, shard *shard, stock *stock, const uint64_t *states, size_t count,
                      state_list *fresh) {
    for (size_t done = 0; done < count; done += GROUP) {
        size_t group = count - done < GROUP ? count - done : GROUP;
        if (!prepay(run, stock, group) || !list_reserve(run, &fresh->shorts, group)) return false;
        Word_t bytes_before = Judy1MemUsed(shard->shorts);
        uint64_t *out = fresh->shorts.items + fresh->shorts.count;
        for (size_t i = done; i < done + group; i++) {
            int added = Judy1Set(&shard->shorts, stored(states[i] >> SHORT_HINT_BITS), NULL);
            if (added < 0) return refused(run);
            *out = states[i];
            out += added;
        }
        fresh->shorts.count = (size_t)(out - fresh->shorts.items);
        settle(stock, bytes_before, Judy1MemUsed(shard->shorts));
    }
    return true;
}

static bool arena_reserve(run *run, arena **newest, size_t words) {
    arena *full = *newest;
    if (full && full->capacity - full->used >= words) return true;
    size_t capacity = full ? full->capacity * 2 : LEAST_ARENA_WORDS;
    if (capacity > MOST_ARENA_WORDS) capacity = MOST_ARENA_WORDS;
    if (capacity < words) capacity = words;
    arena *block = memory_alloc(run, 1, sizeof *block + capacity * sizeof(uint64_t));
    if (!block) return false;
    *block = (arena){.older = full, .capacity = capacity};
    *newest = block;
    return true;
}

bool shard_add_long(run *run, shard *shard, stock *stock, const uint64_t *record,
                    state_list *fresh) {
    const uint64_t *key = record + 1;
    size_t words = key_words(key);
    if (!prepay(run, stock, 1) || !arena_reserve(run, &stock->arena, words)) return false;
    Word_t bytes_before = JudyLMemUsed(shard->longs);
    void **slot;
    for (Word_t place = stored(record_digest(record));; place++) {
        slot = JudyLIns(&shard->longs, place, NULL);
        if ((Word_t)slot == (Word_t)JERR) return refused(run);
        if (!*slot) break;
        if (key_compare(*slot, key) == 0) return true;
    }
    uint64_t *copy = stock->arena->words + stock->arena->used;
    stock->arena->used += words;
    *slot = memcpy(copy, key, words * sizeof *key);
    settle(stock, bytes_before, JudyLMemUsed(shard->longs));
    return states_push_long(run, fresh, (long_state){copy, record_hint(record)});
}

bool shard_has(const shard *shard, const uint64_t *key) {
    if (key_is_short(key)) return Judy1Test(shard->shorts, stored(*key), NULL) == 1;
    for (Word_t place = stored(key_digest(key));; place++) {
        void **slot = JudyLGet(shard->longs, place, NULL);
        if (!slot) return false;
        if (key_compare(*slot, key) == 0) return true;
    }
}

void shard_free(shard *shard) {
    if (shard->shorts) Judy1FreeArray(&shard->shorts, NULL);
    if (shard->longs) JudyLFreeArray(&shard->longs, NULL);
}

void arena_adopt(arena **to, arena **from) {
    while (*from) {
        arena *block = *from;
        *from = block->older;
        block->older = *to;
        *to = block;
    }
}

void arena_free(run *run, arena *arena) {
    while (arena) {
        struct arena *older = arena->older;
        memory_free(run, arena);
        arena = older;
    }
}
