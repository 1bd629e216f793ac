/* Makes one level, batch by batch. */
#include "core/team.h"
#include "strings/engine.h"

enum {
    SLICE_STATES = 128,
    /* In words of candidates. Large batches sort better, and so visit Judy's leaves less often. */
    LEAST_BATCH = 1 << 15,
    MOST_BATCH = 1 << 21,
    MOST_FOR_ALL_WORKERS = 1 << 26,
    PROBING_BATCH = 1 << 10,
    STRESSED_BATCH = 24,
    POLL_WORDS = 1 << 16,
    FEW_WORDS = 1 << 10
};

/* Takes a slice of the worker's own part of the frontier, and when that is gone, of another's. */
static bool claim(engine *engine, unsigned member) {
    worker *self = &engine->workers[member];
    size_t step = engine->run->options.stress ? 2 : SLICE_STATES;
    for (; self->parts_drained < engine->worker_count; self->parts_drained++) {
        worker *holder = &engine->workers[(member + self->parts_drained) % engine->worker_count];
        const state_list *part = &holder->frontier[engine->way];
        size_t count = states_count(part);
        /* Relaxed: this only deals out states that a barrier has already published. */
        size_t begin = atomic_fetch_add_explicit(&holder->claimed, step, memory_order_relaxed);
        if (begin >= count) continue;
        self->taken = states_slice(part, begin, begin + step < count ? begin + step : count);
        return true;
    }
    return false;
}

static bool fill_outbox(engine *engine, unsigned member) {
    worker *self = &engine->workers[member];
    outbox *outbox = &self->outbox;
    size_t batch = outbox->room;
    bool ok = true;
    outbox_clear(outbox);
    for (size_t slices = 1; ok && outbox_words(outbox) < batch; slices++) {
        if (slice_count(&self->taken) == 0 && !claim(engine, member)) break;
        /* However many successors a slice has, come back in time to notice a stop. */
        size_t pause = outbox_words(outbox) + POLL_WORDS;
        outbox->room = pause < batch ? pause : batch;
        bool slow = self->taken.long_count > 1 || slices % 32 == 0;
        ok = engine->graph->expand(engine->graph, engine->way, &self->taken, outbox);
        slow |= outbox_full(outbox);
        ok = ok && (slow ? team_poll(engine->run, member) : run_ok(engine->run));
    }
    outbox->room = batch;
    self->candidate_words += outbox_words(outbox);
    return ok;
}

static void expand_and_group(void *context, unsigned member, unsigned members) {
    (void)members;
    engine *engine = context;
    if (fill_outbox(engine, member)) merge_prepare(engine, &engine->workers[member]);
}

static void expand_and_pack(void *context, unsigned member, unsigned members) {
    (void)members;
    engine *engine = context;
    if (fill_outbox(engine, member)) ranks_pack(engine, &engine->workers[member]);
}

static void group(void *context, unsigned member, unsigned members) {
    (void)members;
    engine *engine = context;
    merge_prepare(engine, &engine->workers[member]);
}

static void merge_outboxes(engine *engine) {
    run *run = engine->run;
    if (engine->members == 1 && outbox_words(&engine->workers->outbox) < FEW_WORDS) {
        merge_directly(engine, engine->workers);
        return;
    }
    team_run(run, engine->members, group, engine);
    merge_shards(engine);
}

static void run_batch(engine *engine) {
    run *run = engine->run;
    if (engine->loop.cluster) {
        if (run_ok(run)) team_run(run, engine->members, expand_and_pack, engine);
        if (ranks_deliver(engine)) merge_outboxes(engine);
    } else if (engine->members == 1) {
        if (fill_outbox(engine, 0)) merge_outboxes(engine);
    } else {
        team_run(run, engine->members, expand_and_group, engine);
        merge_shards(engine);
    }
}

static size_t batch_words(engine *engine) {
    if (engine->run->options.stress) return STRESSED_BATCH;
    uint64_t words = engine->sides[engine->way].work / engine->members * 5 / 4;
    /* On its way between ranks a candidate passes through several more buffers. */
    if (engine->loop.cluster) words /= 8;
    if (words <= LEAST_BATCH) return LEAST_BATCH;
    /* Leave most of a tight budget to the states. */
    uint64_t affordable = memory_room(engine->run) / 16 / (2 * sizeof(uint64_t));
    if (affordable > MOST_FOR_ALL_WORKERS) affordable = MOST_FOR_ALL_WORKERS;
    if (words > affordable / engine->members) words = affordable / engine->members;
    return words < LEAST_BATCH ? LEAST_BATCH : words > MOST_BATCH ? MOST_BATCH : words;
}

/* On failure the level goes on with the workers that there are, to reach its collective calls. */
static void begin_level(engine *engine, direction way, unsigned width, bool probing) {
    if (width > SHARDS) width = SHARDS;
    engine->way = way;
    engine->members = engine_hire(engine, width) ? width : 1;
    size_t batch = batch_words(engine);
    for (unsigned i = 0; i < engine->worker_count; i++) {
        worker *worker = &engine->workers[i];
        /* Relaxed: starting a task publishes it. */
        atomic_store_explicit(&worker->claimed, 0, memory_order_relaxed);
        worker->parts_drained = 0;
        worker->candidate_words = 0;
        worker->outbox.room = probing && batch > PROBING_BATCH ? PROBING_BATCH : batch;
        worker->outbox.memo = &worker->memos[way];
        worker->outbox.pruned = false;
        states_clear(&worker->next);
    }
}

/* Collective: counts the level so far. */
static bool take_stock(engine *engine, tally *tally, bool *finished) {
    enum { STATES, MET, PRUNED, UNFINISHED, FIGURES };
    uint64_t figures[FIGURES] = {0};
    for (unsigned i = 0; i < engine->members; i++) {
        const worker *worker = &engine->workers[i];
        figures[STATES] += states_count(&worker->next);
        figures[MET] += states_count(&worker->met);
        figures[PRUNED] += worker->outbox.pruned;
        figures[UNFINISHED] += worker->parts_drained < engine->worker_count;
    }
    if (!ranks_sum(engine, figures, FIGURES)) return false;
    *tally = (struct tally){figures[STATES], figures[MET]};
    engine->sides[engine->way].pruned |= figures[PRUNED] > 0;
    *finished = figures[UNFINISHED] == 0;
    return true;
}

/* Makes the new level the frontier. A failure here shows at the next collective call. */
static void end_level(engine *engine) {
    side *side = &engine->sides[engine->way];
    uint64_t candidate_words = 0, states = 0;
    for (unsigned i = 0; i < engine->worker_count; i++) {
        worker *worker = &engine->workers[i];
        state_list fresh = worker->next;
        worker->next = worker->frontier[engine->way];
        worker->frontier[engine->way] = fresh;
        candidate_words += worker->candidate_words;
        states += states_count(&fresh);
        if (engine->keep_history)
            states_append(engine->run, &side->history.states,
                          states_slice(&fresh, 0, states_count(&fresh)));
    }
    if (engine->keep_history) history_end_level(engine->run, &side->history);
    side->work = candidate_words > states ? candidate_words : states;
}

static bool put_end(engine *engine, const uint64_t *key) {
    const breadth_cluster *cluster = engine->loop.cluster;
    outbox *outbox = &engine->workers->outbox;
    if (cluster && rank_of(key_label(key), cluster->ranks) != cluster->rank) return true;
    if (key_is_short(key)) return outbox_put_short(outbox, *key, 0);
    return list_push(engine->run, &outbox->longs, record_header(key, 0)) &&
           list_append(engine->run, &outbox->longs, key, key_words(key));
}

bool level_seed(engine *engine, direction way, tally *tally) {
    const list *ends = &engine->graph->ends[way];
    begin_level(engine, way, 1, false);
    engine->sides[way].pruned = engine->graph->ends_pruned[way];
    outbox_clear(&engine->workers->outbox);
    size_t at = 0;
    while (at < ends->count && put_end(engine, ends->items + at)) at += key_words(ends->items + at);
    if (run_ok(engine->run)) merge_outboxes(engine);
    bool finished;
    if (!take_stock(engine, tally, &finished)) return false;
    end_level(engine);
    return true;
}

bool level_advance(engine *engine, direction way, unsigned width, tally *tally) {
    begin_level(engine, way, width, false);
    for (bool finished = false; !finished;) {
        run_batch(engine);
        if (!take_stock(engine, tally, &finished)) return false;
    }
    end_level(engine);
    engine->sides[way].depth++;
    return true;
}

bool level_has_successor(engine *engine, unsigned width) {
    begin_level(engine, FORWARD, width, true);
    tally tally = {0};
    for (bool finished = false; !finished && !tally.states && !engine->sides[FORWARD].pruned;) {
        run_batch(engine);
        if (!take_stock(engine, &tally, &finished)) return true;
    }
    return tally.states || engine->sides[FORWARD].pruned;
}
