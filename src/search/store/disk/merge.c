/* The second pass: from a pile to a layer, a bucket at a time. A bucket that is too large for its
 * worker's memory is read several times, for a fraction of its states each time. */
#include "core/team.h"
#include "search/store/disk/state.h"
#include "search/store/set/expand.h"

enum {
    SHARD_BITS = 3,
    LEAF_BYTES = 16 << 10,
    STRESSED_LEAF_BYTES = 448,
    BYTES_A_WORD = 24, /* in shards whose leaves have just split */
    STRESSED_SHARD_WORDS = 48,
    MOST_FRACTION_BITS = 12,
    WORDS_A_THREAD = 1 << 13
};

typedef struct merging {
    disk_set *disk;
    layer *made;
    unsigned old_layers; /* that a candidate could be in */
    bool joins_old_layers;
    uint64_t shard_words; /* that a member has room for */
    atomic_bool found;    /* relaxed: it only ends a probe early */
} merging;

/* One worker's reading of one fraction of a bucket. */
typedef struct pass {
    const merging *merging;
    const sharded_set *set;
    unsigned member;
    worker *worker;
    disk_worker *own;
    size_t bucket, fraction;
    unsigned fraction_bits;
} pass;

/* What is done with the records that are read. */
typedef enum record_use {
    ADD_TO_NEW_LEVEL = NEW_LEVEL,
    ADD_TO_OLD_LEVELS = OLD_LEVELS,
    ADD_ONLY,
    FIND_MEETINGS
} record_use;

static bool flush(const pass *pass, unsigned which) {
    const sharded_set *set = pass->set;
    layer_writer *writer = &pass->own->writers[which];
    const successors *states = &writer->waiting;
    history *histories = pass->merging->disk->store.plan.histories;
    if (states->count == 0) return true;
    if (which == NEW_LEVEL &&
        (!worker_count_keys(set, pass->worker, &states->keys, states->count) ||
         (histories && !history_write(set->run, &histories[set->way], pass->member, &states->keys,
                                      states->count))))
        return false;
    return layer_flush(&pass->merging->made[which], writer, pass->bucket, set->format.hint_bits);
}

static bool keep(const pass *pass, unsigned which, record_kind kind, const list *records) {
    const size_t count = records->count / record_words(kind);
    successors *states = &pass->own->writers[which].waiting;
    if (count == 0) return true;
    if (pass->set->mode == MERGE_PROBE) {
        pass->worker->tally.classes += count;
        return true;
    }
    return unpack_states(pass->set, kind, records->items, count, states) &&
           (states->keys.count < pass->merging->disk->block_words || flush(pass, which));
}

static bool use_records(const pass *pass, record_use use, record_kind kind, const list *records) {
    const sharded_set *set = pass->set;
    worker *worker = pass->worker;
    shard_set *shards = &pass->own->shards[kind];
    const size_t count = records->count / record_words(kind);
    list *result = &worker->selected;
    result->count = 0;
    if (count == 0) return true;
    if (!shards_open(set->run, shards) ||
        !shard_seek(set->run, &worker->own_side, shards, 0, 0, count))
        return false;
    if (use != FIND_MEETINGS)
        return shard_add(set->run, &worker->own_side, &pass->own->arenas, records->items, count,
                         result) &&
               (use == ADD_ONLY || keep(pass, use, kind, result));
    if (!shard_select(set->run, &worker->own_side, records->items, count, result)) return false;
    const size_t met = result->count / record_words(kind);
    worker->tally.met += met;
    return unpack_keys(set, kind, result->items, met, &worker->met) &&
           (set->mode != MERGE_MEETINGS || keep(pass, NEW_LEVEL, kind, result));
}

/* Uses the records that have been collected, if they are in this fraction. */
static bool use_collected(const pass *pass, record_use use) {
    const sharded_set *set = pass->set;
    const disk_set *disk = pass->merging->disk;
    candidates *collected = &pass->worker->candidates;
    const binning fractions = {BUCKET_MULTIPLIER << disk->bucket_bits, pass->fraction_bits};
    if (!candidates_group(set->run, collected, &set->format, fractions)) return false;
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++) {
        const list records = candidates_bin(collected, kind, pass->fraction);
        if (!use_records(pass, use, kind, &records)) return false;
    }
    return spill_poll(disk->spill, set->run, pass->member);
}

static bool use_layer(const pass *pass, const layer *layer, record_use use) {
    const sharded_set *set = pass->set;
    list *keys = &pass->own->block.keys;
    for (size_t i = layer->starts[pass->bucket]; i < layer->starts[pass->bucket + 1]; i++) {
        const key_block *block = &layer->blocks.items[i];
        if (i + 1 < layer->blocks.count) spill_prefetch(layer->file, block[1].extent);
        if (!block_read(set->run, layer->file, block, keys) ||
            !candidates_add_keys(set->run, &pass->worker->candidates, &set->format, keys->items,
                                 block->count, keys->count, NULL) ||
            !use_collected(pass, use))
            return false;
    }
    return true;
}

static bool use_pile(const pass *pass, const pile *pile, record_use use) {
    candidates *collected = &pass->worker->candidates;
    if (!pile->buckets) return true;
    for (extent piece = pile->buckets[pass->bucket].last; piece.words;) {
        if (!pile_read_piece(pile, pass->set, &piece, &pass->own->block.keys, collected))
            return false;
        const bool enough =
            !piece.words || collected->words >= pass->merging->disk->block_words / 4;
        if (enough && !use_collected(pass, use)) return false;
    }
    return true;
}

/* No earlier levels have met, so only the other side's frontier can be met now. */
static bool run_pass(const pass *pass) {
    const merging *merging = pass->merging;
    const disk_set *disk = merging->disk;
    const sharded_set *set = pass->set;
    const disk_side *own = &disk->sides[set->way], *other = &disk->sides[opposite(set->way)];
    for (size_t kind = 0; kind < RECORD_KINDS; kind++)
        shards_clear(&pass->own->shards[kind], 0, 1 << SHARD_BITS);
    arena_free(set->run, &pass->own->arenas.keys);
    for (unsigned i = 0; i < merging->old_layers; i++)
        if (!use_layer(pass, &own->layers[i],
                       i && merging->joins_old_layers ? ADD_TO_OLD_LEVELS : ADD_ONLY))
            return false;
    return use_pile(pass, &disk->piles[STATES_FRONTIER],
                    set->mode == MERGE_MEETINGS ? ADD_ONLY : ADD_TO_NEW_LEVEL) &&
           use_pile(pass, &disk->piles[STATES_SEEN], ADD_TO_OLD_LEVELS) &&
           (!other->layer_count || set->graph->is_goal ||
            use_layer(pass, other->layers, FIND_MEETINGS));
}

/* The words that a bucket would put in the shards if nothing were repeated, or 0 to skip it. */
static uint64_t bucket_words(const merging *merging, size_t bucket) {
    const disk_set *disk = merging->disk;
    uint64_t words = pile_bucket_words(&disk->piles[STATES_FRONTIER], bucket) +
                     pile_bucket_words(&disk->piles[STATES_SEEN], bucket);
    if (words == 0 && !merging->joins_old_layers) return 0;
    for (unsigned i = 0; i < merging->old_layers; i++)
        words += layer_bucket_words(&disk->sides[disk->set->way].layers[i], bucket);
    return words;
}

static void free_shards(run *run, disk_worker *own) {
    for (size_t kind = 0; kind < RECORD_KINDS; kind++) {
        shards_empty(run, &own->shards[kind], 0, 1 << SHARD_BITS);
        memory_free(run, own->shards[kind].shards);
    }
    arenas_free(run, &own->arenas);
}

static bool merge_bucket(pass *pass) {
    const uint64_t words = bucket_words(pass->merging, pass->bucket);
    if (words == 0) return true;
    pass->fraction_bits =
        (unsigned)least_of(bit_width((words - 1) / pass->merging->shard_words), MOST_FRACTION_BITS);
    for (pass->fraction = 0; pass->fraction >> pass->fraction_bits == 0; pass->fraction++)
        if (!run_pass(pass)) return false;
    return flush(pass, NEW_LEVEL) && flush(pass, OLD_LEVELS);
}

static void merge_buckets(void *context, unsigned member, unsigned members) {
    (void)members;
    merging *merging = context;
    disk_set *disk = merging->disk;
    const sharded_set *set = disk->set;
    pass pass = {.merging = merging,
                 .set = set,
                 .member = member,
                 .worker = &set->workers[member],
                 .own = &disk->workers[member]};
    const size_t leaf_bytes = disk->run->options.stress ? STRESSED_LEAF_BYTES : LEAF_BYTES;
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++)
        pass.own->shards[kind] = (shard_set){set->format, kind, SHARD_BITS, leaf_bytes, NULL};
    while (!atomic_load_explicit(&merging->found, memory_order_relaxed) &&
           (pass.bucket = disk_claim(disk)) >> disk->bucket_bits == 0 && merge_bucket(&pass))
        if (set->mode == MERGE_PROBE && pass.worker->tally.classes)
            atomic_store_explicit(&merging->found, true, memory_order_relaxed);
    free_shards(disk->run, pass.own);
}

/* In a symmetric graph a step leads back one level at most, and in a graded one, not at all. */
static unsigned layers_that_matter(const disk_set *disk) {
    const sharded_set *set = disk->set;
    const unsigned held = disk->sides[set->way].layer_count;
    if (set->mode == MERGE_MEETINGS || set->graph->graded) return 0;
    return set->graph->symmetric ? (unsigned)least_of(held, 2) : held;
}

static bool close_layers(disk_set *disk, layer made[LAYERS_MADE]) {
    for (unsigned which = 0; which < LAYERS_MADE && made[which].file; which++) {
        for (size_t i = 0; i < disk->worker_count; i++)
            if (!blocks_move(disk->run, &disk->workers[i].writers[which].blocks,
                             &made[which].blocks))
                return false;
        if (!layer_close(disk->run, &made[which], (size_t)1 << disk->bucket_bits)) return false;
    }
    return true;
}

bool disk_merge(disk_set *disk, layer made[LAYERS_MADE]) {
    run *run = disk->run;
    sharded_set *set = disk->set;
    workers_release_buffers(set);
    merging merging = {.disk = disk,
                       .made = made,
                       .old_layers = layers_that_matter(disk),
                       .joins_old_layers =
                           set->mode == MERGE_LEVEL && side_is_full(&disk->sides[set->way])};
    const unsigned layers = set->mode == MERGE_PROBE                                       ? 0
                            : merging.joins_old_layers || disk->piles[STATES_SEEN].buckets ? 2
                                                                                           : 1;
    for (unsigned which = 0; which < layers && run_ok(run); which++)
        made[which].file = spill_file_new(run, disk->spill);
    if (!run_ok(run)) return false;
    uint64_t words = 0;
    for (size_t bucket = 0; bucket >> disk->bucket_bits == 0; bucket++)
        words += bucket_words(&merging, bucket);
    if (!disk_prepare(disk, team_width(run, words, WORDS_A_THREAD))) return false;
    /* The rest of the memory is for buffers, and for the lists of blocks. */
    merging.shard_words = run->options.stress
                              ? STRESSED_SHARD_WORDS
                              : 1 + memory_room(run) / 8 * 5 / set->members / BYTES_A_WORD;
    team_run(run, set->members, merge_buckets, &merging);
    workers_release_buffers(set);
    return run_ok(run) && close_layers(disk, made);
}
