#include "search/store/set/shard.h"

#include "search/store/set/leaf.h"

#include <Judy.h>

enum {
    LEAST_LEAF_BYTES = 448, /* holds a bucket of the widest records */
    /* More than Judy takes for a leaf, with malloc's share. */
    JUDY_BYTES_A_LEAF = 64,
    LEAST_TO_JUDGE_BY = 64,
    ENTRIES_A_RECORD = 16, /* the most in a cursor that are worth clearing */
    RECORDS_A_CHUNK = 512,
    /* How many records ahead to fetch a bucket's tags, and then the slot that they point to. */
    TAGS_AHEAD = 20,
    SLOT_AHEAD = 8,
    RECORDS_A_READ = 256
};

typedef struct shard {
    leaf *only;          /* until it is large enough to split, a shard is one leaf */
    void *leaves;        /* after that, a JudyL array from prefixes to leaves in arenas */
    leaf *spare;         /* the last of those that was replaced */
    unsigned depth;      /* of the deepest leaf */
    uint32_t leaf_count; /* in the Judy array */
} shard;

bool shards_open(run *run, shard_set *set) {
    if (!set->shards) set->shards = memory_zeroed(run, (size_t)1 << set->shard_bits, sizeof(shard));
    return set->shards;
}

/* A leaf that is still doubling comes from the heap, where others can reuse it. The first comes
 * from an arena, so that a tiny search does not pay for an allocation in every shard. */
static void free_only_leaf(run *run, const shard *shard) {
    if (shard->only && shard->only->bytes > LEAST_LEAF_BYTES) memory_free(run, shard->only);
}

void shards_empty(run *run, const shard_set *set, size_t begin, size_t end) {
    for (size_t i = begin; set->shards && i < end; i++) {
        shard *shard = &set->shards[i];
        free_only_leaf(run, shard);
        if (shard->leaves) JudyLFreeArray(&shard->leaves, NULL);
        if (shard->leaf_count) memory_refund(run, (uint64_t)shard->leaf_count * JUDY_BYTES_A_LEAF);
        *shard = (struct shard){0};
    }
}

static void clear_leaf(leaf *leaf) {
    leaf->count = 0;
    memset(leaf->data, 0, leaf->bytes - sizeof *leaf);
}

void shards_clear(const shard_set *set, size_t begin, size_t end) {
    for (size_t i = begin; set->shards && i < end; i++) {
        const shard *shard = &set->shards[i];
        if (shard->only) clear_leaf(shard->only);
        Word_t prefix = 0;
        for (void **found = JudyLFirst(shard->leaves, &prefix, NULL); found;
             found = JudyLNext(shard->leaves, &prefix, NULL))
            clear_leaf(*found);
    }
}

static inline shard *shard_of(const shard_set *set, uint32_t address) {
    return &set->shards[address & low_bits(set->shard_bits)];
}

/* NULL in an empty shard. A leaf is filed under its prefix alone, whatever its depth. The longest
 * prefix of the address that is filed is the right one, since a split leaves its first half under
 * the old prefix. */
static leaf *find_leaf(const shard_set *set, uint32_t address) {
    const shard *shard = shard_of(set, address);
    if (shard->only || !shard->leaves) return shard->only;
    for (unsigned depth = shard->depth;; depth--) {
        assert(depth >= set->shard_bits);
        void **found = JudyLGet(shard->leaves, address & low_bits(depth), NULL);
        if (found) return *found;
    }
}

bool shard_seek(run *run, shard_cursor *cursor, const shard_set *set, size_t ending, unsigned bits,
                size_t count) {
    assert(bits <= set->shard_bits);
    cursor->set = set;
    cursor->shared_bits = bits;
    cursor->depth = 0;
    const size_t most_entries = count * ENTRIES_A_RECORD;
    unsigned depth = set->shard_bits;
    if (most_entries >> (depth - bits) < ENTRIES_A_RECORD) return true;
    for (size_t shard = ending; shard >> set->shard_bits == 0; shard += (size_t)1 << bits)
        depth = (unsigned)most_of(depth, set->shards[shard].depth);
    depth++; /* for the leaves to split once more */
    const size_t entries = (size_t)1 << (depth - bits);
    if (entries > most_entries) return true;
    if (!memory_reserve(run, &cursor->leaves, &cursor->capacity, entries, sizeof(leaf *)))
        return false;
    memset(cursor->leaves, 0, entries * sizeof(leaf *));
    cursor->depth = depth;
    return true;
}

/* ---- Making room ---- */

/* The size at which a shard's leaves split: from one to two times `leaf_bytes`. All leaves fill at
 * the same rate, so if they had one size they would all split at once, and leave the whole set half
 * empty. Multiplying the shard's number by the golden ratio (Fibonacci hashing) spreads the sizes
 * evenly over any range of shards, so each thread also has an even share of the splitting. */
static size_t full_bytes(const shard_set *set, const shard *shard) {
    const uint32_t fraction = (uint32_t)(shard - set->shards) * 0x9e3779b9U;
    const size_t extra = set->leaf_bytes * fraction >> 32;
    return (set->leaf_bytes + extra) / sizeof(tags) * sizeof(tags);
}

static leaf *new_leaf(run *run, shard *shard, arena *arena, const leaf *layout) {
    leaf *made = shard->spare;
    if (!arena)
        made = memory_alloc(run, 1, layout->bytes);
    else if (made && made->bytes == layout->bytes)
        shard->spare = NULL;
    else
        made = arena_reserve(run, arena, layout->bytes) ? arena_take(arena, layout->bytes) : NULL;
    if (!made) return NULL;
    *made = *layout;
    clear_leaf(made);
    return made;
}

/* Copies a leaf's records to two that differ only in the next bit of the prefix, or to one. */
INLINE void copy_records(leaf *from, record_kind kind, leaf *const to[2]) {
    const leaf old = *from, new = *to[0];
    uint32_t seconds = 0;
    for (size_t index = 0; index < old.buckets; index++) {
        tags *bucket = leaf_bucket(&old, from->data, index);
        for (size_t place = 0, count = first_free(bucket); place < count; place++) {
            uint64_t bare[MOST_RECORD_WORDS];
            leaf_read(&old, kind, bucket, place, bare);
            const uint32_t address = record_address(bare),
                           half = ((const uint8_t *)bucket)[place] & 1U;
            tags *data = to[half]->data, *home = leaf_home(&new, data, address);
            while (first_free(home) == BUCKET_SLOTS) home = leaf_after(&new, data, home);
            leaf_write(&new, kind, home, leaf_tag(&new, address), bare);
            seconds += half;
        }
    }
    to[0]->count += old.count - seconds;
    to[1]->count += seconds;
    to[0]->last_bits = to[1]->last_bits = old.last_bits;
}

/* Judy may not survive a refusal from malloc, so the run's limit is asked first. */
static bool file_leaf(run *run, shard *shard, leaf *leaf, bool new_prefix) {
    if (new_prefix && !memory_charge(run, JUDY_BYTES_A_LEAF)) return false;
    shard->leaf_count += new_prefix;
    void **slot = JudyLIns(&shard->leaves, leaf->prefix, NULL);
    if ((Word_t)slot == (Word_t)JERR)
        return run_fail(run, BREADTH_OUT_OF_MEMORY, "ran out of memory: the system refused more");
    *slot = leaf;
    return true;
}

/* What replaces a leaf that has no room for a record with this last word: wider slots if those are
 * enough, else a larger leaf, else two. Slots widen only as far as every record still fits. */
static leaf next_layout(const shard_set *set, const shard *shard, const leaf *old, uint64_t last) {
    leaf layout =
        leaf_layout(set->kind, old->bytes, old->prefix, old->depth, old->last_bits | last);
    if (last > old->widest && old->count < layout.limit - layout.limit / 8) return layout;
    size_t bytes = old->bytes, full = full_bytes(set, shard);
    unsigned depth = old->depth;
    if (bytes < full)
        bytes = 3 * bytes < full ? 2 * bytes : full;
    else if (depth < MOST_DEPTH)
        depth++;
    else
        bytes *= 2;
    layout = leaf_layout(set->kind, bytes, old->prefix, depth, old->last_bits | last);
    return old->count <= layout.limit
               ? layout
               : leaf_layout(set->kind, bytes, old->prefix, depth, old->last_bits);
}

/* One step towards room for a record. A failure loses nothing. */
static bool make_room(run *run, shard_cursor *cursor, arena *arena, uint32_t address,
                      uint64_t last) {
    const shard_set *set = cursor->set;
    shard *shard = shard_of(set, address);
    leaf *old = find_leaf(set, address), *halves[2];
    if (!old) {
        leaf layout = leaf_layout(set->kind, LEAST_LEAF_BYTES, (uint32_t)(shard - set->shards),
                                  set->shard_bits, last);
        return (shard->only = new_leaf(run, shard, arena, &layout));
    }
    leaf layout = next_layout(set, shard, old, last);
    const bool splits = layout.depth > old->depth, small = old == shard->only && !splits;
    if (!(halves[0] = halves[1] = new_leaf(
              run, shard, small && layout.bytes > LEAST_LEAF_BYTES ? NULL : arena, &layout)))
        return false;
    layout.prefix |= 1U << old->depth;
    if (splits && !(halves[1] = new_leaf(run, shard, arena, &layout))) return false;
    WITH_KIND(set->kind, copy_records(old, KIND, halves))
    if (splits && !file_leaf(run, shard, halves[1], true)) return false;
    if (!small && !file_leaf(run, shard, halves[0], old == shard->only)) return false;

    if (layout.depth > shard->depth) shard->depth = layout.depth;
    for (size_t at = old->prefix; old->depth <= cursor->depth && at >> cursor->depth == 0;
         at += (size_t)1 << old->depth)
        cursor->leaves[at >> cursor->shared_bits] = NULL;
    if (old == shard->only) {
        free_only_leaf(run, shard);
        shard->only = small ? halves[0] : NULL;
    } else {
        shard->spare = old;
    }
    return true;
}

bool shard_reserve(run *run, arena *arena, const shard_set *set, size_t number, double growth) {
    if (!set->shards) return true;
    shard *shard = &set->shards[number];
    shard_cursor cursor = {.set = set};
    /* A split files its second half under a greater prefix, so this comes to that too. */
    for (Word_t prefix = number;;) {
        const leaf *leaf = find_leaf(set, (uint32_t)prefix);
        if (leaf && leaf->count >= LEAST_TO_JUDGE_BY && leaf->count * growth > leaf->limit) {
            if (!make_room(run, &cursor, arena, (uint32_t)prefix, 0)) return false;
        } else if (!JudyLNext(shard->leaves, &prefix, NULL)) {
            return true;
        }
    }
}

/* ---- Batches of records ---- */

/* Where some records would be. Finding this first leaves a short loop, with no calls, to overlap
 * the cache misses. A few entries past the last are there to be fetched. */
typedef struct chunk {
    size_t count;
    struct home {
        leaf *leaf;
        tags *bucket;
        uint8_t tag, slot_bytes;
    } homes[RECORDS_A_CHUNK + TAGS_AHEAD];
} chunk;

INLINE struct home home_in(leaf *leaf, uint32_t address) {
    return (struct home){leaf, leaf_home(leaf, leaf->data, address), leaf_tag(leaf, address),
                         leaf->slot_bytes};
}

/* Once the tags have arrived, fetches what they point to: a slot that may match, the first free
 * one, or the next bucket. */
INLINE void prefetch_slot(const struct home *home) {
    const unsigned place =
        (unsigned)__builtin_ctz(tag_matches(home->bucket, home->tag) | ~top_bits(*home->bucket));
    const ptrdiff_t slots = place == BUCKET_SLOTS ? BUCKET_SLOTS : (ptrdiff_t)place - BUCKET_SLOTS;
    __builtin_prefetch((const uint8_t *)home->bucket + slots * home->slot_bytes +
                       (place & BUCKET_SLOTS));
}

INLINE struct home find_home(const shard_set *set, uint32_t address) {
    /* Stands for an empty shard: it has no records, and no room. */
    static const union {
        leaf leaf;
        uint8_t with_bucket[sizeof(leaf) + sizeof(tags)];
    } none = {.with_bucket = {0}};
    leaf *leaf = find_leaf(set, address);
    if (!leaf) leaf = (struct leaf *)&none.leaf;
    return home_in(leaf, address);
}

static void locate(const shard_cursor *cursor, const uint64_t *records, size_t words, size_t count,
                   chunk *chunk) {
    const shard_set *set = cursor->set;
    const unsigned depth = cursor->depth, shift = cursor->shared_bits;
    const uint32_t mask = (uint32_t)low_bits(depth);
    leaf **known = cursor->leaves;
    chunk->count = count = least_of(count, RECORDS_A_CHUNK);
    for (size_t i = 0; i < count; i++, records += words) {
        const uint32_t address = record_address(records), entry = (address & mask) >> shift;
        leaf *leaf = depth ? known[entry] : NULL;
        if (__builtin_expect(leaf != NULL, true)) {
            chunk->homes[i] = home_in(leaf, address);
            continue;
        }
        chunk->homes[i] = find_home(set, address);
        leaf = chunk->homes[i].leaf;
        if (leaf->buckets && leaf->depth <= depth) known[entry] = leaf;
    }
    for (size_t i = 0; i < least_of(count, TAGS_AHEAD); i++)
        __builtin_prefetch(chunk->homes[i].bucket);
    for (size_t i = 0; i < TAGS_AHEAD; i++) chunk->homes[count + i] = chunk->homes[count - 1];
}

/* Adds a chunk's records from `at` on. Returns where it stops: at the end, or at a record that
 * needs more room in its leaf or in the arena. */
INLINE size_t add_while_room(const shard_set *set, arena *arena, record_kind kind,
                             const uint64_t *records, const chunk *chunk, size_t at, list *fresh) {
    const size_t words = record_words(kind);
    const record_format format = set->format;
    const struct home *home = chunk->homes + at, *const end = chunk->homes + chunk->count;
    uint64_t *out = fresh->items + fresh->count;
    for (records += at * words; home < end; home++, records += words) {
        __builtin_prefetch(home[TAGS_AHEAD].bucket);
        prefetch_slot(home + SLOT_AHEAD);

        leaf *leaf = home->leaf;
        tags *bucket = home->bucket;
        uint64_t bare[MOST_RECORD_WORDS];
        record_strip(&format, kind, records, bare);
        const uint8_t tag = home->tag;
        if (leaf_find(leaf, kind, format.key_bits, tag, bare, &bucket) != NOT_IN_LEAF) continue;
        const size_t key_bytes = kind == LONG_KEY ? long_key_bytes(&format, records) : 0;
        if (kind == LONG_KEY) bare[1] = (uintptr_t)arena->next;
        const uint64_t last = bare[words - 1];
        if (leaf->count >= leaf->limit || last > leaf->widest ||
            (kind == LONG_KEY && key_bytes > arena->left))
            break;
        leaf->count++;
        leaf->last_bits |= last;
        leaf_write(leaf, kind, bucket, tag, bare);
        for (size_t i = 0; i < words; i++) out[i] = records[i];
        if (kind == LONG_KEY)
            out[1] = (uintptr_t)memcpy(arena_take(arena, key_bytes), record_long_key(records),
                                       key_bytes);
        out += words;
    }
    fresh->count = (size_t)(out - fresh->items);
    return (size_t)(home - chunk->homes);
}

__attribute__((noinline)) static size_t add_some(const shard_set *set, arena *arena,
                                                 const uint64_t *records, const chunk *chunk,
                                                 size_t at, list *fresh) {
    WITH_KIND(set->kind, at = add_while_room(set, arena, KIND, records, chunk, at, fresh))
    return at;
}

/* Makes room for the chunk's record `at`, and finds new homes for those whose leaf has gone. */
static bool unblock(run *run, shard_cursor *cursor, arenas *arenas, const uint64_t *records,
                    chunk *chunk, size_t at) {
    const shard_set *set = cursor->set;
    const size_t words = record_words(set->kind);
    uint64_t bare[MOST_RECORD_WORDS] = {0};
    record_strip(&set->format, set->kind, records + at * words, bare);
    if (set->kind == LONG_KEY) {
        if (!arena_reserve(run, &arenas->keys, long_key_bytes(&set->format, bare))) return false;
        bare[1] = (uintptr_t)arenas->keys.next;
    }
    const leaf *full = chunk->homes[at].leaf;
    if (full->count < full->limit && bare[words - 1] <= full->widest) return true;
    const uintptr_t gone = (uintptr_t)full;
    if (!make_room(run, cursor, &arenas->leaves, record_address(bare), bare[words - 1]))
        return false;
    for (size_t i = at; i < chunk->count + TAGS_AHEAD; i++)
        if ((uintptr_t)chunk->homes[i].leaf == gone)
            chunk->homes[i] = i < chunk->count ? find_home(set, record_address(records + i * words))
                                               : chunk->homes[i - 1];
    return true;
}

bool shard_add(run *run, shard_cursor *cursor, arenas *arenas, const uint64_t *records,
               size_t count, list *fresh) {
    const size_t words = record_words(cursor->set->kind);
    if (!list_reserve(run, fresh, count * words)) return false;
    for (chunk chunk; count; count -= chunk.count, records += chunk.count * words) {
        locate(cursor, records, words, count, &chunk);
        for (size_t at = 0;
             (at = add_some(cursor->set, &arenas->keys, records, &chunk, at, fresh)) < chunk.count;)
            if (!unblock(run, cursor, arenas, records, &chunk, at)) return false;
    }
    return true;
}

INLINE void select_records(record_format format, record_kind kind, const uint64_t *records,
                           const chunk *chunk, list *found) {
    const size_t words = record_words(kind);
    for (size_t i = 0; i < chunk->count; i++, records += words) {
        __builtin_prefetch(chunk->homes[i + TAGS_AHEAD].bucket);
        struct home home = chunk->homes[i];
        uint64_t bare[MOST_RECORD_WORDS];
        record_strip(&format, kind, records, bare);
        if (leaf_find(home.leaf, kind, format.key_bits, home.tag, bare, &home.bucket) ==
            NOT_IN_LEAF)
            continue;
        for (size_t word = 0; word < words; word++) found->items[found->count++] = records[word];
    }
}

bool shard_select(run *run, shard_cursor *cursor, const uint64_t *records, size_t count,
                  list *found) {
    const shard_set *set = cursor->set;
    const size_t words = record_words(set->kind);
    if (!list_reserve(run, found, count * words)) return false;
    for (chunk chunk; count; count -= chunk.count, records += chunk.count * words) {
        locate(cursor, records, words, count, &chunk);
        WITH_KIND(set->kind, select_records(set->format, KIND, records, &chunk, found))
    }
    return true;
}

/* ---- Reading ---- */

/* A slot that is marked as removed still lets searches go past its bucket. */
void shards_remove(const shard_set *set, const uint64_t *records, size_t count) {
    for (; count; count--, records += record_words(set->kind)) {
        uint64_t bare[MOST_RECORD_WORDS] = {0};
        record_strip(&set->format, set->kind, records, bare);
        struct home home = find_home(set, record_address(bare));
        const size_t place =
            leaf_find(home.leaf, set->kind, set->format.key_bits, home.tag, bare, &home.bucket);
        assert(place != NOT_IN_LEAF);
        ((uint8_t *)home.bucket)[place] = TAG_REMOVED;
    }
}

static bool read_leaf(leaf *leaf, record_kind kind, record_visitor *visit, void *context) {
    uint64_t records[(RECORDS_A_READ + BUCKET_SLOTS) * MOST_RECORD_WORDS];
    for (size_t index = 0, count = 0; index < leaf->buckets; index++) {
        tags *bucket = leaf_bucket(leaf, leaf->data, index);
        for (unsigned used = top_bits(*bucket); used; used &= used - 1)
            leaf_read(leaf, kind, bucket, (unsigned)__builtin_ctz(used),
                      records + count++ * record_words(kind));
        if (count < RECORDS_A_READ && index + 1 < leaf->buckets) continue;
        if (count && !visit(context, kind, records, count)) return false;
        count = 0;
    }
    return true;
}

bool shard_read(const shard_set *set, size_t number, record_visitor *visit, void *context) {
    if (!set->shards) return true;
    const shard *shard = &set->shards[number];
    if (shard->only) return read_leaf(shard->only, set->kind, visit, context);
    Word_t prefix = 0;
    for (void **found = JudyLFirst(shard->leaves, &prefix, NULL); found;
         found = JudyLNext(shard->leaves, &prefix, NULL))
        if (!read_leaf(*found, set->kind, visit, context)) return false;
    return true;
}
