#include "search/store/set/workers.h"

static bool add_workers(sharded_set *set, unsigned count) {
    worker *workers = memory_resize(set->run, set->workers, count, sizeof *workers);
    if (!workers) return false;
    set->workers = workers;
    for (; set->worker_count < count; set->worker_count++) {
        worker *added = &workers[set->worker_count];
        memset(added, 0, sizeof *added);
        added->unpacked.run = added->successors.run = set->run;
        added->successors.member = set->worker_count;
    }
    return true;
}

bool workers_prepare(sharded_set *set, unsigned count) {
    run *run = set->run;
    if (count > set->worker_count && !add_workers(set, count)) return false;
    for (unsigned i = 0; i < count; i++) {
        worker *worker = &set->workers[i];
        if (set->cluster && !worker->outgoing &&
            !(worker->outgoing = memory_zeroed(run, set->cluster->ranks, sizeof(record_lists))))
            return false;
    }
    if ((count > 1 || set->bin_bits) && !set->last_merged && !set->source &&
        !(set->last_merged =
              memory_zeroed(run, (size_t)1 << set->shard_bits, sizeof *set->last_merged)))
        return false;
    history *histories = set->store.plan.histories;
    return !histories || history_widen(run, &histories[set->way], count);
}

bool worker_group(const sharded_set *set, worker *worker) {
    const binning binning = set->source ? (struct binning){set->bin_multiplier, set->bin_bits}
                                        : by_low_bits(set->bin_bits);
    return candidates_group(set->run, &worker->candidates, &set->format, binning);
}

bool worker_count_keys(const sharded_set *set, worker *worker, const list *keys, size_t count) {
    const graph *graph = set->graph;
    worker->tally.classes += count;
    worker->tally.states +=
        graph->weigh ? graph->weigh(graph, set->way, keys->items, count) : count;
    for (size_t at = 0, words; graph->is_goal && at < keys->count; at += words) {
        bool goal;
        words = key_words(set->format.key_bits, keys->items + at);
        if (!graph->is_goal(graph, set->run, keys->items + at, &goal) ||
            (goal && !list_append(set->run, &worker->met, keys->items + at, words)))
            return false;
        worker->tally.met += goal;
    }
    return true;
}

bool workers_drained(const sharded_set *set) {
    bool all = true;
    for (unsigned i = 0; all && i < set->members; i++) all = set->workers[i].drained;
    return all;
}

tally workers_tally(const sharded_set *set) {
    tally sum = {0};
    for (unsigned i = 0; i < set->worker_count; i++) {
        sum.states += set->workers[i].tally.states;
        sum.classes += set->workers[i].tally.classes;
        sum.met += set->workers[i].tally.met;
        sum.pruned |= set->workers[i].tally.pruned;
    }
    return sum;
}

bool workers_report(sharded_set *set, tally *tally) {
    for (unsigned i = 0; i < set->worker_count && run_ok(set->run); i++) {
        list *met = &set->workers[i].met;
        list_append(set->run, set->store.plan.met, met->items, met->count);
        met->count = 0;
    }
    *tally = workers_tally(set);
    uint64_t figures[] = {tally->states, tally->classes, tally->met, tally->pruned};
    if (!ranks_sum(set->store.plan.loop, figures, sizeof figures / sizeof *figures)) return false;
    *tally = (struct tally){figures[0], figures[1], figures[2], figures[3] > 0};
    return true;
}

void workers_start_over(sharded_set *set) {
    for (unsigned i = 0; i < set->worker_count; i++) {
        worker *worker = &set->workers[i];
        worker->tally = (tally){0};
        worker->candidate_words = worker->candidates.words = worker->candidates.long_keys.count = 0;
        record_lists_clear(&worker->candidates.collected);
        for (unsigned rank = 0; worker->outgoing && rank < set->cluster->ranks; rank++)
            record_lists_clear(&worker->outgoing[rank]);
        memory_free(set->run, worker->sides[set->way].memo.bits);
        worker->sides[set->way].memo = (memo){0};
    }
}

static void release_buffers(const sharded_set *set, worker *worker) {
    for (unsigned rank = 0; worker->outgoing && rank < set->cluster->ranks; rank++)
        record_lists_free(set->run, &worker->outgoing[rank]);
    candidates_free(set->run, &worker->candidates);
    list_free(set->run, &worker->gathered);
    list_free(set->run, &worker->selected);
    list_free(set->run, &worker->keys);
}

void workers_release_buffers(sharded_set *set) {
    for (unsigned i = 0; i < set->worker_count; i++) release_buffers(set, &set->workers[i]);
}

void set_worker_free(const sharded_set *set, worker *worker) {
    run *run = set->run;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        struct worker_side *side = &worker->sides[way];
        record_lists_free(run, &side->frontier);
        record_lists_free(run, &side->next);
        arenas_free(run, &side->arenas);
        memory_free(run, side->memo.bits);
    }
    release_buffers(set, worker);
    successors_free(&worker->unpacked);
    successors_free(&worker->successors);
    void *const blocks[] = {worker->outgoing, worker->own_side.leaves, worker->other_side.leaves,
                            worker->met.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(run, blocks[i]);
}
