#include "search/set/workers.h"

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

static bool add_bins(sharded_set *set, worker *worker) {
    record_lists *bins = memory_resize(set->run, worker->bins, set->bin_count, sizeof *bins);
    if (!bins) return false;
    memset(bins + worker->bin_count, 0, (set->bin_count - worker->bin_count) * sizeof *bins);
    worker->bins = bins;
    worker->bin_count = set->bin_count;
    return true;
}

bool workers_prepare(sharded_set *set, unsigned count) {
    run *run = set->run;
    if (count > set->worker_count && !add_workers(set, count)) return false;
    for (unsigned i = 0; i < count; i++) {
        worker *worker = &set->workers[i];
        if (worker->bin_count < set->bin_count && !add_bins(set, worker)) return false;
        if (set->cluster && !worker->outgoing &&
            !(worker->outgoing = memory_zeroed(run, set->cluster->ranks, sizeof(record_lists))))
            return false;
    }
    if (set->bin_count > 1 && !set->last_merged &&
        !(set->last_merged = memory_zeroed(run, set->bin_count, sizeof *set->last_merged)))
        return false;
    history *histories = set->store.plan.histories;
    return !histories || history_widen(run, &histories[set->way], count);
}

static void free_lists(run *run, record_lists *lists, size_t count) {
    for (size_t i = 0; lists && i < count; i++)
        for (size_t kind = 0; kind < RECORD_KINDS; kind++)
            memory_free(run, lists[i].of[kind].items);
}

void workers_free(sharded_set *set) {
    run *run = set->run;
    for (unsigned i = 0; i < set->worker_count; i++) {
        worker *worker = &set->workers[i];
        for (direction way = FORWARD; way <= BACKWARD; way++) {
            struct worker_side *side = &worker->sides[way];
            free_lists(run, &side->frontier, 1);
            free_lists(run, &side->next, 1);
            arenas_free(run, &side->arenas);
            memory_free(run, side->memo.bits);
        }
        free_lists(run, worker->bins, worker->bin_count);
        free_lists(run, worker->outgoing, set->cluster ? set->cluster->ranks : 0);
        shard_cursor_free(run, &worker->own_side);
        shard_cursor_free(run, &worker->other_side);
        successors_free(&worker->unpacked);
        successors_free(&worker->successors);
        void *const blocks[] = {worker->bins,
                                worker->outgoing,

                                worker->long_records.items,
                                worker->selected.items,
                                worker->keys.items,
                                worker->met.items};
        for (size_t block = 0; block < sizeof blocks / sizeof *blocks; block++)
            memory_free(run, blocks[block]);
    }
    memory_free(run, set->workers);
    memory_free(run, (void *)set->last_merged);
}
