/* The sharded set as a store: levels, made of batches. workers.h has the outline. */
#include "search/store/set/set.h"

#include "core/team.h"
#include "search/store/set/expand.h"
#include "search/store/set/inspect.h"
#include "search/store/set/merge.h"
#include "search/store/set/transfer.h"
#include "search/store/width.h"

enum {
    SHARDS_A_THREAD = 8,
    LEAST_SHARD_BITS = 4,
    MOST_SHARD_BITS = 12,
    LEAF_BYTES = 32 << 10,
    STRESSED_LEAF_BYTES = 448,
    TEAM_BYTES = 1 << 20,
    /* The rest are in words of candidates, or in states. */
    WORDS_A_THREAD = 1 << 9,
    LEAST_BATCH = 1 << 14,
    WORDS_A_BIN = 16,
    STATES_A_BIN = 1 << 18,
    MOST_BATCH = 1 << 22,
    MOST_FOR_ALL_MEMBERS = 1 << 27,
    PROBING_BATCH = 1 << 10,
    STRESSED_BATCH = 24,
    LEAST_WORTH_CLEARING = 1 << 14,
    LEAST_WORTH_FORGETTING = 1 << 16,
    STATES_A_BATCH_WORD = 24,
    LEAST_WORTH_RESERVING = 1 << 15,
    MOST_BYTES_A_STATE = 96,
    STATES_A_FREEING_THREAD = 1 << 15
};

/* ---- Batches ---- */

static uint64_t states_expected(const sharded_set *set) {
    return set->sides[FORWARD].held + set->sides[BACKWARD].held +
           most_of(set->forecast, workers_tally(set).classes);
}

/* A batch should bring many records to each leaf, to repay looking it up, and yet be a small part
 * of the search's memory. */
static size_t batch_words(const sharded_set *set, uint64_t states) {
    if (set->run->options.stress) return STRESSED_BATCH;
    if (set->mode == MERGE_PROBE) return PROBING_BATCH;
    const uint64_t words =
        least_of(states / STATES_A_BATCH_WORD, MOST_FOR_ALL_MEMBERS) / set->members;
    /* Between ranks a candidate passes through more buffers, and an exchange has a limit. */
    return most_of(least_of(words, MOST_BATCH) / (set->cluster ? 4 : 1), LEAST_BATCH);
}

/* More bins share the work more evenly, and keep each owner among fewer leaves at a time. But every
 * member pays for every bin, so there are no more than its candidates can fill. */
static unsigned bin_bits(const sharded_set *set, uint64_t states) {
    const uint64_t words = least_of(set->sides[set->way].work / set->members, set->batch_words);
    const uint64_t wanted =
        set->members > 1 ? (uint64_t)SHARDS_A_THREAD * set->members : states / STATES_A_BIN;
    const uint64_t bins = most_of(least_of(wanted, words / WORDS_A_BIN), set->members);
    return (unsigned)least_of(bit_width(bins - 1), set->shard_bits);
}

static bool begin_batch(sharded_set *set) {
    const uint64_t states = states_expected(set);
    set->batch_words = batch_words(set, states);
    set->bin_bits = bin_bits(set, states);
    return run_ok(set->run) && workers_prepare(set, set->members);
}

static void reserve_shards(void *context, unsigned member, unsigned members) {
    sharded_set *set = context;
    const set_side *side = &set->sides[set->way];
    worker *self = &set->workers[member];
    const size_t shards = (size_t)1 << set->shard_bits,
                 end = team_share(shards, member + 1, members);
    for (size_t shard = team_share(shards, member, members); shard < end; shard++)
        for (size_t kind = 0; kind < RECORD_KINDS; kind++)
            if (!shard_reserve(set->run, &self->sides[set->way].arenas.leaves, &side->sets[kind],
                               shard, set->growth) ||
                !team_poll(set->run, member))
                return;
}

/* A level that multiplies the set would split each leaf several times when full. It is cheaper to
 * split them early, once the level's size can be foreseen. The forecast is the lesser of two: from
 * the growth of the last level, and from the share of the frontier that has been expanded. */
static void forecast_level(sharded_set *set) {
    const set_side *side = &set->sides[set->way];
    /* Relaxed: no task is running. */
    const uint64_t claimed = atomic_load_explicit(&set->next_claim, memory_order_relaxed);
    if (set->forecast || claimed < set->state_count / 32 || !side->previous) return;
    const double made = (double)workers_tally(set).classes, frontier = (double)side->frontier;
    const double by_share = made / (double)claimed * frontier,
                 by_last = frontier / (double)side->previous * frontier;
    const double states = 0.9 * (by_share < by_last ? by_share : by_last);
    set->forecast = 1 + (uint64_t)states;
    set->growth = ((double)side->held + states) / ((double)side->held + made + 1);
    /* Near the limit, a forecast that is too high could end a search that would have fitted. */
    if (set->growth > 1.5 && (set->forecast >= LEAST_WORTH_RESERVING || set->run->options.stress) &&
        memory_room(set->run) / MOST_BYTES_A_STATE > set->forecast)
        team_run(set->run, set->members, reserve_shards, set);
}

/* Collective: expands the frontier, or when probing, enough of it to find one successor. */
static bool run_batches(sharded_set *set) {
    run *run = set->run;
    for (;;) {
        if (begin_batch(set)) team_run(run, set->members, expand_states, set);
        enum { UNFINISHED, FOUND, FIGURES };
        uint64_t figures[FIGURES] = {run_ok(run) && !workers_drained(set)};
        if (set->mode == MERGE_PROBE)
            figures[FOUND] = workers_tally(set).classes + workers_tally(set).pruned;
        if (!(set->cluster ? transfer_candidates(set, figures, FIGURES) : run_ok(run)))
            return false;
        merge_bins(set);
        if (!figures[UNFINISHED] || figures[FOUND]) return true;
        if (run_ok(run) && set->mode != MERGE_PROBE) forecast_level(set);
    }
}

/* ---- Levels ---- */

/* Does nothing if the level has been begun. */
static void begin_level(sharded_set *set) {
    set_side *side = &set->sides[set->way];
    if (side->making) return;
    side->making = true;
    set->forecast = 0;
    side->has_previous = false;
    for (unsigned i = 0; i < set->worker_count; i++)
        record_lists_clear(&set->workers[i].sides[set->way].next);
}

/* Collective. Unless states have met, the new level is empty, and can still be made in full. */
static bool end_probe(sharded_set *set, tally *tally) {
    const bool reported = workers_report(set, tally);
    workers_start_over(set);
    return reported;
}

/* Collective: makes the new level the frontier, unless anything has failed. */
static bool end_level(sharded_set *set, tally *tally) {
    const store_plan *plan = &set->store.plan;
    set_side *side = &set->sides[set->way];

    if (plan->histories && run_ok(set->run))
        history_end_level(set->run, &plan->histories[set->way]);
    if (!workers_report(set, tally)) return false;
    uint64_t states = 0, candidate_words = 0;
    for (unsigned i = 0; i < set->worker_count; i++) {
        worker *worker = &set->workers[i];
        struct worker_side *lists = &worker->sides[set->way];
        const record_lists made = lists->next;
        lists->next = lists->frontier;
        lists->frontier = made;
        states += worker->tally.classes;
        candidate_words += worker->candidate_words;
        worker->tally = (struct tally){0};
        worker->candidate_words = 0;
    }
    side->making = false;
    side->previous = side->frontier;
    side->frontier = states;
    side->held += states;
    /* The last level's work, grown as the frontier has. */
    const double growth = side->previous ? (double)states / (double)side->previous : 1;
    side->work = most_of((uint64_t)((double)candidate_words * growth), states);
    return true;
}

static bool put(store *store, direction way, state_kind kind, const uint64_t *keys, size_t words) {
    sharded_set *set = (sharded_set *)store;
    set->way = way;
    set->mode = kind == STATES_SEEN ? MERGE_OLD : MERGE_LEVEL;
    set->members = 1;
    begin_level(set);
    for (size_t at = 0, end; at < words; at = end) {
        if (!begin_batch(set)) return false;
        size_t count = 0;
        for (end = at; end < words && end - at < set->batch_words; count++)
            end += key_words(set->format.key_bits, keys + end);
        if (kind == STATES_SEEN)
            set->sides[way].held += count / (set->cluster ? set->cluster->ranks : 1);
        candidates *candidates = &set->workers->candidates;
        if (!candidates_add_keys(set->run, candidates, &set->format, keys + at, count, end - at,
                                 NULL))
            return false;
        if (set->cluster) keep_own_candidates(set);
        if (run_ok(set->run)) worker_group(set, set->workers);
        if (!merge_bins(set)) return false;
    }
    return true;
}

static bool close_level(store *store, direction way, tally *tally) {
    sharded_set *set = (sharded_set *)store;
    set->way = way;
    begin_level(set);
    return end_level(set, tally);
}

static unsigned width(store *store, direction way) {
    const sharded_set *set = (sharded_set *)store;
    return level_width(set->run, set->sides[way].work, WORDS_A_THREAD);
}

/* In a symmetric graph a step leads back one level at most (Korf's frontier search). Refilling the
 * set with two levels is worth it once they are a small part of it. Long keys would have to move.
 */
static bool should_forget(const sharded_set *set) {
    const set_side *side = &set->sides[set->way];
    const bool stress = set->run->options.stress;
    return set->graph->symmetric && side->has_previous && !side->sets[LONG_KEY].shards &&
           side->held > (stress ? 1 : 4) * (side->previous + side->frontier) &&
           (stress || side->held >= LEAST_WORTH_FORGETTING);
}

static void empty_shards(const sharded_set *set, direction way, unsigned member, unsigned members) {
    const size_t shards = (size_t)1 << set->shard_bits;
    for (size_t kind = 0; kind < RECORD_KINDS; kind++)
        shards_empty(set->run, &set->sides[way].sets[kind], team_share(shards, member, members),
                     team_share(shards, member + 1, members));
}

static void empty_side(void *context, unsigned member, unsigned members) {
    const sharded_set *set = context;
    empty_shards(set, set->way, member, members);
    team_barrier(set->run, members);
    for (unsigned i = member; i < set->worker_count; i += members)
        arenas_free(set->run, &set->workers[i].sides[set->way].arenas);
}

static void forget_old_levels(sharded_set *set) {
    set_side *side = &set->sides[set->way];
    side->forgetting = side->has_forgotten = true;
    side->held = side->previous + side->frontier;
    team_run(set->run, set->members, empty_side, set);
    set->mode = MERGE_OLD;
    if (!begin_batch(set) || !expand_begin(set, true)) return;
    do team_run(set->run, set->members, recollect_states, set);
    while (merge_bins(set) && !workers_drained(set));
    side->forgetting = !run_ok(set->run);
}

static void clear_side(void *context, unsigned member, unsigned members) {
    const sharded_set *set = context;
    const size_t shards = (size_t)1 << set->shard_bits;
    for (size_t kind = 0; kind < RECORD_KINDS; kind++)
        shards_clear(&set->sides[set->way].sets[kind], team_share(shards, member, members),
                     team_share(shards, member + 1, members));
}

/* In a graded graph no step leads to a level that has been made. The leaves stay for the next ones,
 * so clearing them is worth it only while they are well filled. */
static void clear_if_worth_it(sharded_set *set) {
    set_side *side = &set->sides[set->way];
    side->most_held = most_of(side->most_held, side->held);
    if (!set->run->options.stress &&
        side->held < most_of(side->most_held / 2, LEAST_WORTH_CLEARING))
        return;
    team_run(set->run, set->members, clear_side, set);
    side->held = 0;
}

/* Collective. */
static bool expand_frontier(sharded_set *set, merge_mode mode) {
    set->mode = mode;
    if (run_ok(set->run)) {
        begin_level(set);
        if (workers_prepare(set, set->members)) expand_begin(set, false);
    }
    return run_batches(set);
}

static bool advance(store *store, direction way, unsigned width, level_use use, tally *tally) {
    sharded_set *set = (sharded_set *)store;
    set_side *side = &set->sides[way];
    set->way = way;
    set->members = width;
    if (use == LEVEL_EXPANDED && should_forget(set)) forget_old_levels(set);
    if (set->graph->graded) clear_if_worth_it(set);
    /* A sample will do only if has_more() can fall back on the set. That takes every successor of
     * the states in it, on all ranks, and each rank forgets when it sees fit. */
    const bool may_lack =
        side->has_forgotten || (set->cluster && (set->graph->symmetric || set->graph->graded));
    merge_mode mode = MERGE_LEVEL;
    if (use == LEVEL_COUNTED && !may_lack && !store->plan.recoverable) mode = MERGE_SAMPLE;
    if (use == LEVEL_MET && !set->graph->is_goal) mode = MERGE_MEETINGS;
    if (use == LEVEL_PROBED) return expand_frontier(set, MERGE_MEETINGS) && end_probe(set, tally);
    if (!expand_frontier(set, mode) || !end_level(set, tally)) return false;
    side->has_previous = true;
    return true;
}

static bool add_to_frontier(void *context, record_kind kind, const uint64_t *records,
                            size_t count) {
    sharded_set *set = context;
    return list_append(set->run, &set->workers->sides[FORWARD].frontier.of[kind], records,
                       count * record_words(kind));
}

/* Nearly always the first states tried have a new successor. If a mere sample of the frontier has
 * none, all states seen are tried, a part at a time: the older ones can have none either. */
static bool has_more(store *store, unsigned width) {
    enum { PARTS = 1 << LEAST_SHARD_BITS };
    sharded_set *set = (sharded_set *)store;
    const set_side *side = &set->sides[FORWARD];
    set->way = FORWARD;
    set->members = width;
    tally found;
    if (!expand_frontier(set, MERGE_PROBE) || !workers_report(set, &found) || found.classes ||
        found.pruned)
        return true;
    uint64_t missed = side->frontier - set->state_count;
    if (!ranks_sum(store->plan.loop, &missed, 1)) return true;
    const bool sampled = side->frontier > set->state_count;
    for (size_t part = 0; missed && part < PARTS; part++) {
        for (unsigned i = 0; i < set->worker_count; i++)
            record_lists_clear(&set->workers[i].sides[FORWARD].frontier);
        for (size_t shard = part; sampled && shard >> set->shard_bits == 0; shard += PARTS)
            for (size_t kind = 0; kind < RECORD_KINDS; kind++)
                shard_read(&side->sets[kind], shard, add_to_frontier, set);
        if (!expand_frontier(set, MERGE_PROBE) || !workers_report(set, &found) || found.classes ||
            found.pruned)
            return true;
    }
    return false;
}

/* ---- Out of memory ---- */

void set_shed(store *store) { workers_release_buffers((sharded_set *)store); }

double set_shortfall(const store *store) {
    const sharded_set *set = (const sharded_set *)store;
    const set_side *side = &set->sides[set->way];
    const double held = (double)(set->sides[FORWARD].held + set->sides[BACKWARD].held),
                 frontier = (double)side->frontier, made = (double)workers_tally(set).classes;
    const double next = frontier * frontier / (double)most_of(side->previous, 1);
    return (held + next) / (held + made + 1);
}

static bool count_again(void *context, const uint64_t *keys, size_t count, size_t words) {
    sharded_set *set = context;
    return worker_count_keys(set, set->workers, &(list){(uint64_t *)keys, words, 0}, count);
}

/* The states that were made stay in the shards, so expanding the frontier again finds the rest. */
bool set_count_failed_level(store *store, tally *tally) {
    sharded_set *set = (sharded_set *)store;
    const set_side *side = &set->sides[FORWARD];
    const store_plan *plan = &store->plan;
    if (!ranks_all(plan->loop, plan->loop->exploring && !plan->histories && !plan->recoverable &&
                                   set->mode == MERGE_LEVEL && side->making && !side->forgetting))
        return false;
    workers_start_over(set);
    for (unsigned i = 0; i < set->worker_count; i++) {
        record_lists *made = &set->workers[i].sides[FORWARD].next;
        set_visit_lists(set, made, count_again, set);
        record_lists_free(set->run, made);
    }
    return expand_frontier(set, MERGE_SAMPLE) && end_level(set, tally);
}

/* ---- Opening and freeing ---- */

static void free_share(void *context, unsigned member, unsigned members) {
    const sharded_set *set = context;
    empty_shards(set, FORWARD, member, members);
    empty_shards(set, BACKWARD, member, members);
    team_barrier(set->run, members);
    for (unsigned i = member; i < set->worker_count; i += members)
        set_worker_free(set, &set->workers[i]);
}

static void free_set(store *store) {
    sharded_set *set = (sharded_set *)store;
    /* Returning pages takes time too, but a team needs a little memory of its own. */
    const uint64_t wanted =
        least_of(states_expected(set) / STATES_A_FREEING_THREAD, set->worker_count);
    const bool together = wanted > 1 && run_ok(set->run) && memory_room(set->run) > TEAM_BYTES;
    team_run(set->run, together ? (unsigned)wanted : 1, free_share, set);
    for (direction way = FORWARD; way <= BACKWARD; way++)
        for (size_t kind = 0; kind < RECORD_KINDS; kind++)
            memory_free(set->run, set->sides[way].sets[kind].shards);
    memory_free(set->run, set->workers);
    memory_free(set->run, (void *)set->last_merged);
    exchange_free(&set->exchange);
    memory_free(set->run, set->parts);
    memory_free(set->run, set);
}

store *set_open(const store_plan *plan) {
    static const store_kind calls = {.put = put,
                                     .close_level = close_level,
                                     .width = width,
                                     .advance = advance,
                                     .has_more = has_more,
                                     .cost = set_cost,
                                     .read = set_read,
                                     .free = free_set};
    run *run = plan->loop->run;
    sharded_set *set = memory_zeroed(run, 1, sizeof *set);
    if (!set) return NULL;
    set->store = (store){&calls, *plan};
    set->run = run;
    set->graph = plan->graph;
    set->cluster = plan->loop->cluster;
    set->format = record_format_of(plan->graph);
    const unsigned bits = bit_width((uint64_t)team_limit(run) * SHARDS_A_THREAD - 1);
    set->shard_bits = (unsigned)least_of(most_of(bits, LEAST_SHARD_BITS), MOST_SHARD_BITS);
    /* A large team has little work in a batch for each member, and would wait on a large split. */
    const size_t leaf_bytes = run->options.stress   ? STRESSED_LEAF_BYTES
                              : set->shard_bits < 6 ? LEAF_BYTES
                                                    : LEAF_BYTES / 2;
    for (direction way = FORWARD; way <= BACKWARD; way++)
        for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++)
            set->sides[way].sets[kind] =
                (shard_set){set->format, kind, set->shard_bits, leaf_bytes, NULL};
    if (!set->cluster || exchange_open(&set->exchange, plan->loop)) return &set->store;
    free_set(&set->store);
    return NULL;
}
