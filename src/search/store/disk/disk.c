#include "search/store/disk/disk.h"

#include "core/team.h"
#include "search/store/disk/state.h"
#include "search/store/set/expand.h"
#include "search/store/set/inspect.h"
#include "search/store/set/set.h"
#include "search/store/set/transfer.h"
#include "search/store/width.h"

enum {
    MEMORY_A_THREAD = 2 << 20,
    STATES_A_THREAD = 1 << 9,
    SLICE_STATES = 128,
    /* The rest are in words. */
    MOST_BATCH = 1 << 25,
    LEAST_BATCH = 1 << 8,
    PROBING_BATCH = 1 << 8,
    STRESSED_BATCH = 24,
    GOOD_PIECE = 1 << 13,
    LEAST_PIECE = 1 << 8,
    BLOCKS_A_WRITE = 2,

    LEAST_BUCKET_BITS = 2,
    FAIR_BUCKET_BITS = 8,
    MOST_BUCKET_BITS = 12
};

/* The words of candidates that all members together may collect. They are held twice, in lists that
 * may be half empty, and between ranks three times more. A hint may double a record. */
static uint64_t batch_words_in(const disk_set *disk, uint64_t room) {
    const record_format *format = &disk->set->format;
    const bool hint_has_a_word =
        words_for(format->key_bits + format->hint_bits) > words_for(format->key_bits);
    const uint64_t copies =
        (disk->set->cluster ? 20U : 8U) * (format->key_bits && hint_has_a_word ? 2U : 1U);
    return least_of(room / sizeof(uint64_t) / copies, MOST_BATCH);
}

/* More buckets make each fit in less memory, but cut a batch into shorter pieces to read. */
static unsigned choose_bucket_bits(const disk_set *disk) {
    if (disk->run->options.stress) return LEAST_BUCKET_BITS;
    const uint64_t batch = batch_words_in(disk, memory_room(disk->run));
    const uint64_t buckets =
        most_of(batch / GOOD_PIECE, least_of(batch / LEAST_PIECE, 1 << FAIR_BUCKET_BITS));
    return (unsigned)least_of(most_of(bit_width(buckets / 2), LEAST_BUCKET_BITS), MOST_BUCKET_BITS);
}

static unsigned affordable_threads(run *run, unsigned width) {
    return (unsigned)least_of(width, most_of(memory_room(run) / MEMORY_A_THREAD, 1));
}

bool disk_prepare(disk_set *disk, unsigned width) {
    run *run = disk->run;
    sharded_set *set = disk->set;
    history *histories = disk->store.plan.histories;
    set->members = affordable_threads(run, width);
    if (!workers_prepare(set, set->members) ||
        (histories && !history_widen(run, &histories[set->way], set->members)) ||
        !memory_extend(run, &disk->workers, &disk->worker_count, set->members,
                       sizeof *disk->workers))
        return false;
    for (unsigned i = 0; i < set->members; i++) {
        disk_worker *own = &disk->workers[i];
        own->block.run = own->writers[NEW_LEVEL].waiting.run =
            own->writers[OLD_LEVELS].waiting.run = run;
        own->rest.count = 0;
    }
    disk->block_words = block_words_for(run, set->members);
    atomic_store_explicit(&disk->next_claim, 0, memory_order_relaxed);
    return true;
}

/* ---- The first pass ---- */

/* Reads the next block of the frontier that nobody has. False if there is none. */
static bool take_block(disk_set *disk, disk_worker *own) {
    const sharded_set *set = disk->set;
    const layer *frontier = disk->sides[set->way].layers;
    const uint64_t block = disk_claim(disk), ahead = block + set->members;
    if (ahead < frontier->blocks.count)
        spill_prefetch(frontier->file, frontier->blocks.items[ahead].extent);
    return block < frontier->blocks.count &&
           layer_read(frontier, block, set->format.hint_bits, &own->block);
}

static bool take_slice(void *context, worker *worker) {
    disk_set *disk = context;
    disk_worker *own = &disk->workers[worker - disk->set->workers];
    slice *rest = &own->rest;
    if (rest->count == 0) {
        worker->drained = !take_block(disk, own);
        if (worker->drained) return false;
        *rest = (slice){own->block.keys.items, own->block.hints, own->block.count, 0};
    }
    const size_t count = least_of(rest->count, SLICE_STATES), key_bits = disk->set->format.key_bits;
    worker->taken = (slice){rest->keys, rest->hints, count, 0};
    rest->count -= count;
    rest->hints += count;
    rest->keys += count * words_for(key_bits);
    for (size_t i = 0; key_bits == KEY_VARIABLE && i < count; i++)
        rest->keys += key_words(key_bits, rest->keys);
    return true;
}

static void size_batches(disk_set *disk, uint64_t room) {
    sharded_set *set = disk->set;
    set->batch_words = disk->run->options.stress
                           ? STRESSED_BATCH
                           : most_of(batch_words_in(disk, room) / set->members, LEAST_BATCH);
}

static bool pile_up(disk_set *disk, state_kind kind) {
    return pile_add_batch(&disk->piles[kind], disk->spill, disk->set,
                          BLOCKS_A_WRITE * disk->block_words);
}

/* Collective: piles up the successors of the frontier, or only of its first few states. */
static bool expand_frontier(disk_set *disk, unsigned width, bool only_a_few) {
    run *run = disk->run;
    sharded_set *set = disk->set;
    uint64_t room = memory_room(run); /* a rank receives as much as the others send */
    if (run_ok(run) && disk_prepare(disk, width)) expand_begin(set, false);
    if (!ranks_least_value(disk->store.plan.loop, &room)) return false;
    size_batches(disk, room);
    if (only_a_few) set->batch_words = least_of(set->batch_words, PROBING_BATCH);
    for (uint64_t unfinished = true; unfinished;) {
        if (run_ok(run)) team_run(run, set->members, expand_states, set);
        unfinished = run_ok(run) && !only_a_few && !workers_drained(set);
        if (!(set->cluster ? transfer_candidates(set, &unfinished, 1) : run_ok(run))) return false;
        pile_up(disk, STATES_FRONTIER);
    }
    return true;
}

/* Piles up the keys that put() has collected. */
static bool end_put(disk_set *disk) {
    sharded_set *set = disk->set;
    if (!set->worker_count || !set->workers->candidates.words) return run_ok(disk->run);
    if (set->cluster) keep_own_candidates(set);
    return run_ok(disk->run) && worker_group(set, set->workers) &&
           pile_up(disk, set->mode == MERGE_OLD ? STATES_SEEN : STATES_FRONTIER);
}

static bool put(store *store, direction way, state_kind kind, const uint64_t *keys, size_t words) {
    disk_set *disk = (disk_set *)store;
    sharded_set *set = disk->set;
    const merge_mode mode = kind == STATES_SEEN ? MERGE_OLD : MERGE_LEVEL;
    if (!run_ok(disk->run) || (mode != set->mode && !end_put(disk))) return false;
    set->way = way;
    set->mode = mode;
    if (!disk->piles[STATES_FRONTIER].file &&
        (!set->worker_count || !set->workers->candidates.words)) {
        if (!disk_prepare(disk, 1)) return false;
        size_batches(disk, memory_room(disk->run) / 2); /* keys may come a kind at a time */
    }
    candidates *collected = &set->workers->candidates;
    for (size_t at = 0, end; at < words; at = end) {
        size_t count = 0;
        for (end = at; end < words && collected->words + end - at < set->batch_words; count++)
            end += key_words(set->format.key_bits, keys + end);
        if (!candidates_add_keys(disk->run, collected, &set->format, keys + at, count, end - at,
                                 NULL) ||
            (collected->words >= set->batch_words && !end_put(disk)))
            return false;
    }
    return true;
}

/* ---- Levels ---- */

static void push_layers(disk_set *disk, layer made[LAYERS_MADE]) {
    const graph *graph = disk->set->graph;
    disk_side *side = &disk->sides[disk->set->way];
    /* The level before the frontier stays in any case, since it may prove to be the last. */
    const unsigned kept = graph->symmetric || graph->graded || side_is_full(side) ? 1 : MOST_LAYERS;
    while (side->layer_count > kept) layer_free(disk->run, &side->layers[--side->layer_count]);
    memmove(side->layers + 1, side->layers, side->layer_count++ * sizeof *side->layers);
    side->layers[0] = made[NEW_LEVEL];
    if (made[OLD_LEVELS].file) side->layers[side->layer_count++] = made[OLD_LEVELS];
}

/* Collective: merges the piles. If it is kept, the new level becomes the frontier, unless anything
 * has failed. */
static bool end_level(disk_set *disk, merge_mode mode, bool kept, tally *tally) {
    sharded_set *set = disk->set;
    store_plan *plan = &disk->store.plan;
    history *const histories = plan->histories;
    layer made[LAYERS_MADE] = {0};
    set->mode = mode;
    if (!kept) plan->histories = NULL;
    if (disk_merge(disk, made) && plan->histories)
        history_end_level(disk->run, &histories[set->way]);
    plan->histories = histories;
    pile_free(disk->run, &disk->piles[STATES_FRONTIER]);
    pile_free(disk->run, &disk->piles[STATES_SEEN]);
    const bool ok = workers_report(set, tally);
    if (ok && kept) {
        push_layers(disk, made);
        for (unsigned i = 0; i < set->worker_count; i++) set->workers[i].tally = (struct tally){0};
    } else {
        layer_free(disk->run, &made[NEW_LEVEL]);
        layer_free(disk->run, &made[OLD_LEVELS]);
        workers_start_over(set);
    }
    return ok;
}

static bool close_level(store *store, direction way, tally *tally) {
    disk_set *disk = (disk_set *)store;
    if (run_ok(disk->run)) end_put(disk);
    disk->set->way = way;
    return end_level(disk, MERGE_LEVEL, true, tally);
}

static unsigned width(store *store, direction way) {
    disk_set *disk = (disk_set *)store;
    return affordable_threads(
        disk->run, level_width(disk->run, disk->sides[way].layers->states, STATES_A_THREAD));
}

static bool advance(store *store, direction way, unsigned width, level_use use, tally *tally) {
    disk_set *disk = (disk_set *)store;
    const bool meetings_only =
        (use == LEVEL_MET || use == LEVEL_PROBED) && !store->plan.graph->is_goal;
    disk->set->way = way;
    return expand_frontier(disk, width, false) &&
           end_level(disk, meetings_only ? MERGE_MEETINGS : MERGE_LEVEL, use != LEVEL_PROBED,
                     tally);
}

/* Nearly always the first states tried have a new successor. */
static bool has_more(store *store, unsigned width) {
    disk_set *disk = (disk_set *)store;
    disk->set->way = FORWARD;
    for (unsigned attempt = 0; attempt < 2; attempt++) {
        tally found;
        if (!expand_frontier(disk, attempt ? width : 1, attempt == 0) ||
            !end_level(disk, MERGE_PROBE, false, &found) || found.classes || found.pruned)
            return true;
    }
    return false;
}

/* ---- Looking at the states ---- */

typedef struct sampling {
    disk_set *disk;
    unsigned bits;
} sampling;

static uint32_t address_of(const record_format *format, const uint64_t *key, size_t words) {
    const record_kind kind = record_kind_for(format, key, words);
    uint64_t record[MOST_RECORD_WORDS];
    if (kind == LONG_KEY)
        record[0] = long_record_head(key, words, 0);
    else
        record_pack(format, kind, key, words, 0, record);
    return record_address(record);
}

static void sample_costs(void *context, unsigned member, unsigned members) {
    (void)members;
    const sampling *sampling = context;
    const sharded_set *set = sampling->disk->set;
    disk_worker *own = &sampling->disk->workers[member];
    const list *keys = &own->block.keys;
    while (take_block(sampling->disk, own) && team_poll(set->run, member))
        for (size_t at = 0, words; at < keys->count; at += words) {
            const uint64_t *key = keys->items + at;
            words = key_words(set->format.key_bits, key);
            if ((address_of(&set->format, key, words) & low_bits(sampling->bits)) == 0)
                set->workers[member].cost += set->graph->cost(set->graph, set->way, key);
        }
}

static bool cost(store *store, direction way, uint64_t states, uint64_t *cost) {
    disk_set *disk = (disk_set *)store;
    sharded_set *set = disk->set;
    sampling sampling = {disk, cost_sample_bits(states)};
    set->way = way;
    if (run_ok(disk->run) && disk_prepare(disk, width(store, way)))
        team_run(disk->run, set->members, sample_costs, &sampling);
    *cost = 0;
    for (unsigned i = 0; i < set->worker_count; i++) {
        *cost += set->workers[i].cost << sampling.bits;
        set->workers[i].cost = 0;
    }
    return ranks_sum(store->plan.loop, cost, 1);
}

static bool read_blocks(store *store, direction way, state_kind kind, block_visitor *visit,
                        void *context) {
    const disk_side *side = &((disk_set *)store)->sides[way];
    /* Those that were seen may leave out the frontier, since that is restored first. */
    const unsigned first = kind == STATES_SEEN || (kind == STATES_LAST && !side->layers->states);
    const unsigned end = kind == STATES_SEEN && !store->plan.graph->graded ? side->layer_count
                         : kind == STATES_SEEN                             ? 0
                                                                           : first + 1;
    for (unsigned i = first; i < end; i++)
        if (!visit(context, side->layers[i].file, side->layers[i].blocks.items,
                   side->layers[i].blocks.count))
            return false;
    return true;
}

typedef struct reading {
    run *run;
    key_visitor *visit;
    void *context;
    list keys;
} reading;

static bool visit_keys(void *context, const spill_file *file, const key_block *blocks,
                       size_t count) {
    reading *reading = context;
    for (size_t i = 0; i < count; i++)
        if (!block_read(reading->run, file, &blocks[i], &reading->keys) ||
            !reading->visit(reading->context, reading->keys.items, blocks[i].count,
                            reading->keys.count))
            return false;
    return true;
}

static bool read_keys(store *store, direction way, state_kind kind, key_visitor *visit,
                      void *context) {
    reading reading = {.run = store->plan.loop->run, .visit = visit, .context = context};
    const bool ok = read_blocks(store, way, kind, visit_keys, &reading);
    list_free(reading.run, &reading.keys);
    return ok;
}

/* ---- Opening and freeing ---- */

static void free_disk(store *store) {
    disk_set *disk = (disk_set *)store;
    run *run = disk->run;
    for (size_t i = 0; i < disk->worker_count; i++) {
        successors_free(&disk->workers[i].block);
        for (unsigned which = 0; which < LAYERS_MADE; which++) {
            successors_free(&disk->workers[i].writers[which].waiting);
            memory_free(run, disk->workers[i].writers[which].blocks.items);
        }
    }
    for (unsigned i = 0; i < 2; i++) {
        for (unsigned layer = 0; layer < disk->sides[i].layer_count; layer++)
            layer_free(run, &disk->sides[i].layers[layer]);
        pile_free(run, &disk->piles[i]);
    }
    if (disk->set) disk->set->store.kind->free(&disk->set->store);
    memory_free(run, disk->workers);
    memory_free(run, disk);
}

store *disk_open(const store_plan *plan, spill *spill) {
    static const store_kind calls = {.put = put,
                                     .close_level = close_level,
                                     .width = width,
                                     .advance = advance,
                                     .has_more = has_more,
                                     .cost = cost,
                                     .read = read_keys,
                                     .read_blocks = read_blocks,
                                     .free = free_disk};
    run *run = plan->loop->run;
    disk_set *disk = memory_zeroed(run, 1, sizeof *disk);
    if (!disk) return NULL;
    disk->store = (store){&calls, *plan};
    disk->run = run;
    disk->spill = spill;
    store_plan without_history = *plan;
    without_history.histories = NULL;
    sharded_set *set = disk->set = (sharded_set *)set_open(&without_history);
    if (!set) {
        free_disk(&disk->store);
        return NULL;
    }
    set->source = take_slice;
    set->source_context = disk;
    set->bin_multiplier = BUCKET_MULTIPLIER;
    set->bin_bits = disk->bucket_bits = choose_bucket_bits(disk);
    return &disk->store;
}
