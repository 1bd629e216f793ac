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
    if ((count > 1 || set->bin_bits) && !set->last_merged &&
        !(set->last_merged =
              memory_zeroed(run, (size_t)1 << set->shard_bits, sizeof *set->last_merged)))
        return false;
    history *histories = set->store.plan.histories;
    return !histories || history_widen(run, &histories[set->way], count);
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
    for (unsigned rank = 0; worker->outgoing && rank < set->cluster->ranks; rank++)
        record_lists_free(run, &worker->outgoing[rank]);
    candidates_free(run, &worker->candidates);
    successors_free(&worker->unpacked);
    successors_free(&worker->successors);
    void *const blocks[] = {worker->outgoing,          worker->own_side.leaves,
                            worker->other_side.leaves, worker->gathered.items,
                            worker->selected.items,    worker->keys.items,
                            worker->met.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(run, blocks[i]);
}
