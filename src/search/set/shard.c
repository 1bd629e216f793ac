#include "search/set/shard.h"

#include "search/set/leaf.h"

#include <Judy.h>

enum {
    LEAST_LEAF_BYTES = 448, /* holds a bucket of the widest records */
    /* More than Judy takes for a leaf, with malloc's share. */
    JUDY_BYTES_A_LEAF = 64,
    PREFETCH_DISTANCE = 12,
    RECORDS_A_READ = 256
};

typedef struct shard {
    leaf *only;          /* until it is large enough to split, a shard is one leaf from the heap */
    void *leaves;        /* after that, a JudyL array from prefixes to leaves in arenas */
    leaf *spare;         /* the last of those that was replaced */
    unsigned depth;      /* of the deepest leaf */
    uint32_t leaf_count; /* in the Judy array */
} shard;

bool shards_open(run *run, shard_set *set) {
    if (!set->shards) set->shards = memory_zeroed(run, (size_t)1 << set->shard_bits, sizeof(shard));
    return set->shards;
}

void shards_close(run *run, shard_set *set) {
    for (size_t i = 0; set->shards && i >> set->shard_bits == 0; i++) {
        shard *shard = &set->shards[i];
        memory_free(run, shard->only);
        if (!shard->leaves) continue;
        JudyLFreeArray(&shard->leaves, NULL);
        memory_refund(run, (uint64_t)shard->leaf_count * JUDY_BYTES_A_LEAF);
    }
    memory_free(run, set->shards);
    set->shards = NULL;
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

bool shard_seek(run *run, shard_cursor *cursor, const shard_set *set, size_t shard, size_t count) {
    cursor->set = set;
    cursor->depth = 0;
    if (shard == ANY_SHARD) return true;
    /* With room for the leaves to split once more. */
    const unsigned depth = (unsigned)most_of(set->shards[shard].depth, set->shard_bits) + 1;
    const size_t entries = (size_t)1 << (depth - set->shard_bits);
    if (entries / 16 > count) return true;
    if (!memory_reserve(run, &cursor->leaves, &cursor->capacity, entries, sizeof(leaf *)))
        return false;
    memset(cursor->leaves, 0, entries * sizeof(leaf *));
    cursor->depth = depth;
    return true;
}

/* A cursor's fields, where stores of bytes cannot be taken to change them. */
typedef struct leaf_cache {
    const shard_set *set;
    leaf **leaves;
    unsigned depth, shift;
    uint32_t mask;
} leaf_cache;

INLINE leaf_cache cache_of(const shard_cursor *cursor) {
    static leaf *const nothing = NULL; /* never written, since no leaf has a depth of 0 */
    return (leaf_cache){cursor->set, cursor->depth ? cursor->leaves : (leaf **)&nothing,
                        cursor->depth, cursor->set->shard_bits, (uint32_t)low_bits(cursor->depth)};
}

INLINE leaf *cached_leaf(const leaf_cache *cache, uint32_t address) {
    leaf **entry = &cache->leaves[(address & cache->mask) >> cache->shift];
    if (__builtin_expect(*entry != NULL, true)) return *entry;
    leaf *leaf = find_leaf(cache->set, address);
    if (leaf && leaf->depth <= cache->depth) *entry = leaf;
    return leaf;
}

INLINE void prefetch_bucket(const leaf_cache *cache, record_kind kind, uint32_t address) {
    leaf *leaf = cached_leaf(cache, address);
    if (!leaf) return;
    const uint8_t *bucket = leaf_bucket(leaf, leaf_home(leaf, address));
    __builtin_prefetch(bucket);
    __builtin_prefetch(bucket + CACHE_LINE - 1);
    if (kind != ONE_WORD) __builtin_prefetch(bucket + 2 * (size_t)CACHE_LINE - 1);
}

/* ---- Making room ---- */

/* Leaves fill at the same rate. Were they all of one size they would split together, and the whole
 * set would be less than half full; so the size differs by shard, over a factor of two. */
static size_t full_bytes(const shard_set *set, const shard *shard) {
    return set->leaf_bytes +
           (set->leaf_bytes / 8 * (size_t)(shard - set->shards) >> set->shard_bits) * 8;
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
    memset(made->data, 0, layout->bytes - sizeof *made);
    return made;
}

/* Copies a leaf's records to two that differ only in the next bit of the prefix, or to one. */
INLINE void copy_records(leaf *from, record_kind kind, leaf *const to[2]) {
    const leaf old = *from, new = *to[0];
    uint64_t seconds = 0;
    for (size_t index = 0; index < old.buckets; index++) {
        const uint8_t *bucket = from->data + index * old.bucket_bytes;
        for (size_t place = 0, count = bucket_count(bucket); place < count; place++) {
            uint64_t bare[MOST_RECORD_WORDS];
            leaf_read(&old, kind, bucket, place, bare);
            const size_t half = bucket[place] & 1;
            seconds += half;
            leaf_store(&new, to[half]->data, kind, leaf_home(&new, record_address(bare)), bare);
        }
    }
    to[0]->count += old.count - (uint32_t)seconds;
    to[1]->count += (uint32_t)seconds;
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
    if (old->count < layout.limit - layout.limit / 8) return layout;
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
        return (shard->only = new_leaf(run, shard, NULL, &layout));
    }
    leaf layout = next_layout(set, shard, old, last);
    const bool splits = layout.depth > old->depth, small = old == shard->only && !splits;
    if (!(halves[0] = halves[1] = new_leaf(run, shard, small ? NULL : arena, &layout)))
        return false;
    layout.prefix |= 1U << old->depth;
    if (splits && !(halves[1] = new_leaf(run, shard, arena, &layout))) return false;
    WITH_KIND(set->kind, copy_records(old, KIND, halves))
    if (splits && !file_leaf(run, shard, halves[1], true)) return false;
    if (!small && !file_leaf(run, shard, halves[0], old == shard->only)) return false;

    if (layout.depth > shard->depth) shard->depth = layout.depth;
    for (size_t at = old->prefix; old->depth <= cursor->depth && at >> cursor->depth == 0;
         at += (size_t)1 << old->depth)
        cursor->leaves[at >> set->shard_bits] = NULL;
    if (old == shard->only) {
        shard->only = small ? halves[0] : NULL;
        memory_free(run, old);
    } else {
        shard->spare = old;
    }
    return true;
}

/* ---- Batches of records ---- */

INLINE bool add_records(run *run, shard_cursor *cursor, arena *arena, record_kind kind,
                        const uint64_t *records, size_t count, list *fresh) {
    const size_t words = record_words(kind);
    const record_format format = cursor->set->format;
    const leaf_cache cache = cache_of(cursor);
    const uint64_t *const end = records + count * words, *ahead = records;
    uint64_t *out = fresh->items + fresh->count;
    for (; count > 1 && ahead < records + least_of(count, PREFETCH_DISTANCE) * words;
         ahead += words)
        prefetch_bucket(&cache, kind, record_address(ahead));
    while (records < end) {
        if (ahead < end) prefetch_bucket(&cache, kind, record_address(ahead)), ahead += words;
        uint64_t bare[MOST_RECORD_WORDS];
        record_strip(&format, kind, records, bare);
        leaf *leaf = cached_leaf(&cache, record_address(bare));
        const leaf_place place =
            leaf ? leaf_find(leaf, kind, format.key_bits, bare) : (leaf_place){0};
        if (place.found) {
            records += words;
            continue;
        }
        const size_t key_bytes =
            kind == LONG_KEY ? key_words(format.key_bits, record_long_key(bare)) * sizeof *bare : 0;
        if (kind == LONG_KEY) {
            if (!arena_reserve(run, arena, key_bytes)) break;
            bare[1] = (uintptr_t)arena->next;
        }
        const uint64_t last = bare[words - 1];
        if (__builtin_expect(!leaf || leaf->count >= leaf->limit || last > leaf->widest, false)) {
            if (make_room(run, cursor, arena, record_address(bare), last)) continue;
            break;
        }
        leaf->count++;
        leaf->last_bits |= last;
        for (size_t i = 0; i < words; i++) out[i] = records[i];
        if (kind == LONG_KEY)
            out[1] = (uintptr_t)memcpy(arena_take(arena, key_bytes), record_long_key(records),
                                       key_bytes);
        leaf_store(leaf, leaf->data, kind, place.bucket, bare);
        out += words;
        records += words;
    }
    fresh->count = (size_t)(out - fresh->items);
    return records == end;
}

bool shard_add(run *run, shard_cursor *cursor, arena *arena, const uint64_t *records, size_t count,
               list *fresh) {
    if (count == 0) return true;
    if (!list_reserve(run, fresh, count * record_words(cursor->set->kind))) return false;
    bool added;
    WITH_KIND(cursor->set->kind,
              added = add_records(run, cursor, arena, KIND, records, count, fresh))
    return added;
}

INLINE void select_records(shard_cursor *cursor, record_kind kind, const uint64_t *records,
                           size_t count, list *found) {
    const size_t words = record_words(kind);
    const record_format format = cursor->set->format;
    const leaf_cache cache = cache_of(cursor);
    for (size_t i = 0; i < count; i++, records += words) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_bucket(&cache, kind, record_address(records + PREFETCH_DISTANCE * words));
        uint64_t bare[MOST_RECORD_WORDS];
        record_strip(&format, kind, records, bare);
        leaf *leaf = cached_leaf(&cache, record_address(bare));
        if (!leaf || !leaf_find(leaf, kind, format.key_bits, bare).found) continue;
        for (size_t word = 0; word < words; word++) found->items[found->count++] = records[word];
    }
}

bool shard_select(run *run, shard_cursor *cursor, const uint64_t *records, size_t count,
                  list *found) {
    if (!list_reserve(run, found, count * record_words(cursor->set->kind))) return false;
    WITH_KIND(cursor->set->kind, select_records(cursor, KIND, records, count, found))
    return true;
}

void shards_remove(const shard_set *set, const uint64_t *records, size_t count) {
    for (; count; count--, records += record_words(set->kind)) {
        uint64_t bare[MOST_RECORD_WORDS] = {0};
        record_strip(&set->format, set->kind, records, bare);
        leaf *leaf = find_leaf(set, record_address(bare));
        const leaf_place place = leaf_find(leaf, set->kind, set->format.key_bits, bare);
        assert(place.found);
        /* The bucket's last record fills the gap. Its flag stays, so searches still go past it. */
        uint8_t *bucket = leaf_bucket(leaf, place.bucket), *slots = bucket + TAG_BYTES;
        const size_t last = bucket_count(bucket) - 1, size = leaf->slot_bytes;
        bucket[CONTROL]--;
        bucket[place.slot] = bucket[last];
        memmove(slots + place.slot * size, slots + last * size, size);
    }
}

static bool read_leaf(leaf *leaf, record_kind kind, record_visitor *visit, void *context) {
    uint64_t records[(RECORDS_A_READ + BUCKET_SLOTS) * MOST_RECORD_WORDS];
    for (size_t index = 0, count = 0; index < leaf->buckets; index++) {
        const uint8_t *bucket = leaf_bucket(leaf, index);
        for (size_t place = 0; place < bucket_count(bucket); place++)
            leaf_read(leaf, kind, bucket, place, records + count++ * record_words(kind));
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
